// Buildings and props. PAINTED ones carry a picture, and CARDS are leaves that face the camera.
#include "view.glsl"
#include "light.glsl"

layout(location = 0) in vec3 rest_position;
layout(location = 1) in vec4 rest_normal;  // w is how much it glows
layout(location = 2) in vec4 paint;  // alpha is how much the wind moves it
layout(location = 3) in vec4 card;   // metres right and up, then u and v
layout(location = 4) in vec2 baked_uv;
layout(location = 8) in vec4 placement;  // x, y, z and size
layout(location = 9) in vec4 rotation;
layout(location = 10) in vec4 lamps;  // light that was not baked, and how much of `lamplight` to take

#include "exhibit.glsl"

vec3 rotated(vec3 v) {
    return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

void main() {
    vec3 point = placement.xyz + rotated(rest_position) * placement.w;
    vec3 outward = rotated(rest_normal.xyz);
    point += wind(point) * paint.a;
#ifdef CARDS
    vec3 spread = screen_right() * card.x + screen_up() * card.y;
    point += spread * placement.w;
    outward = normalize(normalize(outward + 1e-5) + 0.4 * normalize(spread + 1e-5));
#endif
    gl_Position = view_projection * vec4(point, 1.0);
    uv = card.zw;
#ifndef CASTING
    map_uv_baked = baked_uv;
    colour = vec4(paint.rgb, rest_normal.w * night);
    facing = vec2(outward.y * 0.5 + 0.5, clamp(dot(outward, to_sun) * 0.85 + 0.15, 0.0, 1.0));
#ifdef CARDS
    facing.y += 0.22;  // Some sun comes through every leaf.
#endif
    unbaked = vec4(lamps.rgb * night, 0.0);
#ifdef OUTDOORS
    unbaked = vec4(max(unbaked.rgb, lamplight(point) * lamps.a * 0.7), haze_at(point));
    position = point;
    normal = outward;
#endif
#endif
}
