#include "skinning.glsl"

uniform mat4 sun_matrix;

void main() {
#ifdef FINE
    vec3 position = vec4(rest_position, 1.0) * skin_matrix();
#else
    vec3 position = vec4(rest_position, 1.0) * joint_matrix(joints.x);
#endif
    gl_Position = vec4((sun_matrix * vec4(position, 1.0)).xy, 0.0, 1.0);
}
