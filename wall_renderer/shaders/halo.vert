// The glow in the air round a lamp.
#include "view.glsl"

layout(location = 0) in vec2 corner;
layout(location = 8) in vec4 lamp;  // w is its reach
layout(location = 9) in vec4 shine;

out vec2 offset;
out vec3 colour;

void main() {
    offset = corner * 2.0 - 1.0;
    float away_m = distance(lamp.xyz, eye);
    // It keeps some size from afar, and fades out for a camera that comes right up to it.
    float radius_m = min(0.3 + 0.06 * lamp.w, 1.1) + 0.004 * away_m;
    float strength = night * smoothstep(1.0, 4.0, away_m) * (1.0 - smoothstep(150.0, 400.0, away_m));
    colour = sqrt(shine.rgb / max(max(shine.r, shine.g), max(shine.b, 1e-3))) * strength * 0.6;
    vec3 position = lamp.xyz + (screen_right() * offset.x + screen_up() * offset.y) * radius_m;
    // Drawn nearer than the lamp, so that the wall that it hangs on does not cut it in half.
    gl_Position = view_projection * vec4(mix(position, eye, min(0.7 * radius_m / away_m, 0.5)), 1.0);
}
