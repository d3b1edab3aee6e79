#include "view.glsl"
#include "light.glsl"

uniform sampler2D image_map;

in vec4 colour;
in vec2 uv;
out vec4 pixel;

void main() {
    vec4 sprite = texture(image_map, uv);
    if (sprite.a < 0.36) discard;
    // With multisampling, alpha decides how many of a pixel's samples are covered.
    pixel = vec4(hazed(colour.rgb * sprite.rgb / sprite.a, colour.a), sprite.a * 3.0 - 0.8);
}
