// A plant in a shadow map. The sun comes through the dark gaps between its leaves.
uniform sampler2D image_map;

in vec2 uv;
flat in float least;

void main() {
    if (texture(image_map, uv).g < least) discard;
}
