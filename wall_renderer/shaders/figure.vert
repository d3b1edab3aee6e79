// On a CPU, a figure is lit here: its triangles are too small to light by the pixel.
#include "view.glsl"
#include "light.glsl"
#include "figure_light.glsl"
#include "skinning.glsl"

layout(location = 1) in vec4 surface;  // its normal, from 0 to 1, and its gloss
layout(location = 2) in vec4 vertex_colour;
layout(location = 4) in vec2 vertex_uv;

out vec3 position;
out vec4 normal_and_gloss;
out vec4 colour;
out vec2 uv;

void main() {
#ifdef RIGID
    mat3x4 skin = joint_matrix(0.0);
#else
    mat3x4 skin = skin_matrix();
#endif
    position = vec4(rest_position, 1.0) * skin;
    vec3 normal = normalize(vec4(surface.xyz - 0.5, 0.0) * skin + 1e-9);
    normal_and_gloss = vec4(normal, surface.w);
    colour = vertex_colour * vec4(1.0, 1.0, 1.0, body.z);
    uv = vertex_uv;
#ifndef BY_PIXEL
    vec3 light, shine;
    bool behind = body.w * dot(normal, eye - position) < 0.0;
    light_figure(position, behind ? -normal : normal, surface.w, light, shine);
    colour.rgb = shaded(colour.rgb, light, shine, position);
#endif
    gl_Position = view_projection * vec4(position, 1.0);
}
