in vec2 offset;
in vec3 colour;
out vec4 pixel;

void main() {
    float middle = max(1.0 - length(offset), 0.0);
    pixel = vec4(colour * middle * middle, 0.0);
}
