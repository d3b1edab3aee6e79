#include "view.glsl"

layout(location = 0) in vec3 direction;
layout(location = 1) in vec2 sky_uv;

out vec2 uv;
out vec3 ray;

void main() {
    uv = sky_uv + vec2(time_s / 1800.0, 0.0);
    ray = direction;
    // As far away as anything can be.
    gl_Position = (view_projection * vec4(direction, 0.0)).xyww * vec4(1.0, 1.0, 0.999999, 1.0);
}
