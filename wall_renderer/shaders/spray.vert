// A jet's drops. Each flies the same arc again and again, drawn out along its way.
#include "view.glsl"
#include "light.glsl"

layout(location = 0) in vec2 corner;
layout(location = 8) in vec4 spout;   // w is where in its flight it starts
layout(location = 9) in vec4 launch;  // velocity, and seconds in the air

out vec2 offset;
out vec4 colour;

void main() {
    offset = corner * 2.0 - 1.0;
    float share = fract(time_s * 0.75 + spout.w);
    float flown_s = share * launch.w;
    vec3 position = spout.xyz + launch.xyz * flown_s - vec3(0.0, 3.5 * flown_s * flown_s, 0.0);
    vec3 flight = (launch.xyz - vec3(0.0, 7.0 * flown_s, 0.0)) * 0.045;
    vec2 along = vec2(dot(flight, screen_right()), dot(flight, screen_up())) + vec2(0.0, 1e-4);
    float width_m = 0.035 + 0.035 * share;
    vec2 ahead = normalize(along);
    vec2 spread = vec2(ahead.y, -ahead.x) * offset.x * width_m + (along + ahead * width_m) * offset.y;
    position += screen_right() * spread.x + screen_up() * spread.y;
    vec3 light = sky_colour * 1.2 + sun_colour * 0.6 + lamplight(position) + 0.25 * night;
    colour = vec4(to_screen(mix(SKY_LOW, vec3(1.0), 0.7) * light), 1.0 - 0.5 * share);
    gl_Position = view_projection * vec4(position, 1.0);
}
