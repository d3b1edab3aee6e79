const vec3 DEEPEST_LOSS = vec3(0.36, 0.34, 0.27);

in vec3 offset_and_strength;
out vec4 pixel;

void main() {
    float inside = max(1.0 - dot(offset_and_strength.xy, offset_and_strength.xy), 0.0);
    pixel = vec4(1.0 - DEEPEST_LOSS * inside * inside * offset_and_strength.z, 1.0);
}
