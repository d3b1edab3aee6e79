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
#ifdef DEPTH_ONLY
    pixel = vec4(0.0);
#else
    pixel = colour;
#endif
#ifdef TEXTURED
    pixel *= texture(image_map, uv);
    if (pixel.a < 0.05) discard;
#endif
#ifdef BY_PIXEL
    vec3 light, shine, normal = normalize(normal_and_gloss.xyz + 1e-6);
    light_figure(position, gl_FrontFacing ? normal : -normal, normal_and_gloss.w, light, shine);
    pixel.rgb = shaded(pixel.rgb, light, shine, position);
#endif
}
