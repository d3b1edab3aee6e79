// A soft spot of light, which is added to what lies behind it.
in vec2 from_middle;
in vec4 colour;
out vec4 pixel;

void main() {
    float rest = max(1.0 - length(from_middle), 0.0);
    pixel = colour * rest * rest * (0.6 + 1.4 * rest * rest);
}
