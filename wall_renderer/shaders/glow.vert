// A light that moves: as a lamp's halo, but of its own size, and maybe by day too.
#include "view.glsl"

layout(location = 0) in vec2 corner;
layout(location = 8) in vec4 lamp;  // w is its radius
layout(location = 9) in vec4 shine;  // w is the share of it that shows by day

out vec2 offset;
out vec3 colour;

void main() {
    offset = corner * 2.0 - 1.0;
    float away_m = distance(lamp.xyz, eye);
    float radius_m = lamp.w + 0.002 * away_m;
    colour = shine.rgb * mix(shine.w, 1.0, night) * smoothstep(lamp.w, 3.0 * lamp.w, away_m);
    vec3 position = lamp.xyz + (screen_right() * offset.x + screen_up() * offset.y) * radius_m;
    gl_Position = view_projection * vec4(mix(position, eye, min(0.5 * radius_m / away_m, 0.5)), 1.0);
}
