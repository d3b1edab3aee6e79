in vec2 offset;
in vec4 colour;
out vec4 pixel;

void main() {
    pixel = vec4(colour.rgb, 1.0) * colour.a * max(1.0 - dot(offset, offset), 0.0);
}
