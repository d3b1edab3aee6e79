#include "skinning.glsl"

uniform mat4 to_box;

void main() {
    vec3 position = vec4(rest_position, 1.0) * skin_matrix();
    gl_Position = vec4((to_box * vec4(position, 1.0)).xy, 0.0, 1.0);
}
