uniform sampler2D image_map;
uniform float opacity;

in vec2 uv;
out vec4 pixel;

void main() {
    pixel = texture(image_map, uv) * vec4(1.0, 1.0, 1.0, opacity);
}
