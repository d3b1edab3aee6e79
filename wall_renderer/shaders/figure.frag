#include "view.glsl"
#include "light.glsl"
#include "figure_light.glsl"

uniform sampler2D image_map;

in vec3 position;
in vec3 normal;
in vec4 colour;
in vec2 uv;
out vec4 pixel;

void main() {
    pixel = colour;
#ifdef TEXTURED
    pixel *= texture(image_map, uv);
    if (pixel.a < 0.05) discard;
#endif
#ifdef FINE
    vec3 light, shine;
    light_figure(position, normalize((gl_FrontFacing ? normal : -normal) + 1e-6), light, shine);
    pixel.rgb = hazed(to_screen(pixel.rgb * pixel.rgb * light + shine), haze_at(position));
#endif
}
