#include "view.glsl"
#include "skinning.glsl"

layout(location = 1) in vec3 rest_normal;
layout(location = 2) in vec4 vertex_colour;
layout(location = 5) in vec2 vertex_uv;

out vec3 position;
out vec3 normal;
out vec4 colour;
out vec2 uv;

void main() {
    mat3x4 skin = skin_matrix();
    position = vec4(rest_position, 1.0) * skin;
    normal = vec4(rest_normal, 0.0) * skin;
    colour = vertex_colour;
    uv = vertex_uv;
    gl_Position = view_projection * vec4(position, 1.0);
}
