// A fountain's drops. Each flies the same arc again and again, drawn out along its way.
#include "view.glsl"

layout(location = 0) in vec3 spout;
layout(location = 1) in vec4 launch;  // velocity, and seconds in the air
layout(location = 2) in vec3 drop;    // a corner from -1 to 1, and its share of the flight

out vec3 corner_and_fade;

void main() {
    float share = fract(time_s * 0.75 + drop.z);
    float flown_s = share * launch.w + drop.y * 0.045;
    vec3 position = spout + launch.xyz * flown_s - vec3(0.0, 3.5 * flown_s * flown_s, 0.0);
    position += (screen_right() * drop.x + screen_up() * drop.y * 0.4) * (0.035 + 0.035 * share);
    corner_and_fade = vec3(drop.xy, 1.0 - 0.5 * share);
    gl_Position = view_projection * vec4(position, 1.0);
}
