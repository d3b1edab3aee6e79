#include "view.glsl"

layout(location = 0) in vec3 direction;
layout(location = 1) in vec2 sky_uv;

out vec2 uv;
out vec3 ray;
out float halo;

void main() {
    uv = vec2(sky_uv.x + time_s / 1800.0, clamp(sky_uv.y, 0.004, 0.996));
    halo = 0.5 / (15.0 - 14.0 * dot(direction, to_sun));
    ray = direction;
    // As far away as anything can be.
    gl_Position = (view_projection * vec4(direction, 0.0)).xyww * vec4(1.0, 1.0, 0.999999, 1.0);
}
