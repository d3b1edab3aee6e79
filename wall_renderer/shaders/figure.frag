#include "view.glsl"
#include "light.glsl"
#include "figure_light.glsl"

uniform sampler2D image_map;

in vec3 position;
in vec4 normal_and_gloss;
in vec4 colour;
in vec2 uv;
out vec4 pixel;

void main() {
    pixel = colour;
#ifdef TEXTURED
    pixel *= texture(image_map, uv);
#endif
#ifdef CUT_OUT
    if (pixel.a < 0.05) discard;
#endif
#ifdef FINE
    vec3 normal = normalize(normal_and_gloss.xyz + 1e-6);
    pixel.rgb = lit_figure(pixel.rgb, position, normal, normal_and_gloss.w);
#endif
}
