uniform sampler2D image_map;
uniform sampler2D blend_map;

in vec2 picture_uv;
in vec2 blend_uv;
out vec4 pixel;

void main() {
    pixel = vec4(texture(image_map, picture_uv).rgb * texture(blend_map, blend_uv).r, 1.0);
}
