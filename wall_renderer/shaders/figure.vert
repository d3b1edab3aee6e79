// Without FINE, a figure is lit here: on a CPU, its triangles are too small to light by the pixel.
#include "view.glsl"
#include "light.glsl"
#include "figure_light.glsl"
#include "skinning.glsl"

layout(location = 1) in vec3 rest_normal;
layout(location = 2) in vec4 vertex_colour;
layout(location = 5) in vec2 vertex_uv;

uniform float two_sided;
uniform float opacity;

out vec3 position;
out vec3 normal;
out vec4 colour;
out vec2 uv;

void main() {
    mat3x4 skin = skin_matrix();
    position = vec4(rest_position, 1.0) * skin;
    normal = vec4(rest_normal, 0.0) * skin;
    colour = vertex_colour * vec4(1.0, 1.0, 1.0, opacity);
    uv = vertex_uv;
#ifndef FINE
    vec3 light, shine;
    bool behind = two_sided * dot(normal, eye - position) < 0.0;
    light_figure(position, normalize((behind ? -normal : normal) + 1e-6), light, shine);
    colour.rgb = hazed(to_screen(colour.rgb * colour.rgb * light + shine), haze_at(position));
#endif
    gl_Position = view_projection * vec4(position, 1.0);
}
