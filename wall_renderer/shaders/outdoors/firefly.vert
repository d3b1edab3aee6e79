// They fill a square that repeats across the park. Only the one round the camera is drawn.
#include "view.glsl"
#include "outdoors/turf.glsl"

layout(location = 0) in vec2 corner;
layout(location = 1) in vec4 chance;

uniform sampler2D meadow_map;

out vec2 from_middle;
out vec4 colour;

const float SQUARE_M = 64.0;

void main() {
    vec2 xz = chance.xy * SQUARE_M
        + 1.2 * vec2(wave(time_s * 0.05 + chance.z * 9.0), wave(time_s * 0.07 + chance.w * 9.0));
    xz += SQUARE_M * round((eye.xz - xz) / SQUARE_M);
    float above_m = 0.7 + 2.0 * chance.z * chance.z + 0.3 * wave(time_s * 0.11 + chance.x * 31.0);
    vec3 point = vec3(xz.x, max(ground_height_m(xz), 0.0) + above_m, xz.y);
    float away_m = distance(point, eye);
    float shown = night * night * smoothstep(-0.7, 0.7, wave(time_s * 0.16 + chance.w * 5.0))
        * smoothstep(0.0, 0.3, textureLod(meadow_map, map_uv(xz), 0.0).r)
        * smoothstep(1.5, 4.0, away_m) * (1.0 - smoothstep(22.0, 32.0, away_m));
    from_middle = corner;
    colour = vec4(0.95, 1.0, 0.4, 0.0) * shown;
    point += (screen_right() * corner.x + screen_up() * corner.y) * (0.07 + 0.004 * away_m);
    gl_Position = view_projection * vec4(point, 1.0);
}
