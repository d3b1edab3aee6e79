// Without FINE, a figure is lit here: on a CPU, its triangles are too small to light by the pixel.
#include "view.glsl"
#include "light.glsl"
#include "figure_light.glsl"
#include "skinning.glsl"

out vec3 position;
out vec4 normal_and_gloss;
out vec4 colour;
out vec2 uv;

void main() {
    mat3x4 skin = skin_matrix();
    position = vec4(rest_position, 1.0) * skin;
    normal_and_gloss = vec4(seen_normal(skin, eye - position), surface.w);
    colour = vertex_colour * vec4(1.0, 1.0, 1.0, body.z);
    uv = vertex_uv;
#ifndef FINE
    colour.rgb = lit_figure(colour.rgb, position, normal_and_gloss.xyz, surface.w);
#endif
    gl_Position = view_projection * vec4(position, 1.0);
}
