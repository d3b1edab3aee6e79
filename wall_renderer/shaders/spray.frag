in vec3 corner_and_fade;
out vec4 pixel;

void main() {
    float middle = max(1.0 - dot(corner_and_fade.xy, corner_and_fade.xy), 0.0);
    pixel = vec4(mix(SKY_LOW, vec3(1.0), 0.5 + 0.5 * middle), middle * corner_and_fade.z);
}
