// Buildings and props. PAINTED ones carry a picture, and CARDS are leaves that face the camera.
#include "view.glsl"
#include "light.glsl"
#define PASSED out
#include "exhibit.glsl"

layout(location = 0) in vec3 rest_position;
layout(location = 1) in vec4 card;  // metres right and up, then u and v
layout(location = 2) in vec2 baked_uv;
layout(location = 3) in vec4 rest_normal;  // from 0 to 1; w is how much it glows
layout(location = 4) in vec4 paint;  // alpha is how much the wind moves it
layout(location = 5) in vec4 baked;
layout(location = 8) in vec4 placement;  // x, y, z and size
layout(location = 9) in vec4 rotation;
layout(location = 10) in vec4 lamps;  // light that was not baked, and how much `lamplight` counts

uniform vec2 lift;  // of a painting that lies over others: in radians at a slant, and in depth

vec3 rotated(vec3 v) {
    return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

#ifndef CASTING
void light_up(vec3 point, vec3 outward) {
    air = vec4(haze_colour, shadows);
    sun_light = sun_colour;
    dusk = vec2(night, moonlit);
    vec4 surface = vec4(paint.rgb, rest_normal.w * night);
    vec3 sky = ambient(outward), borrowed = lamps.rgb * night, per_pixel = vec3(1.0);
    float sun = clamp(dot(outward, to_sun) * 0.85 + 0.15, 0.0, 1.0), haze = 0.0;
#ifdef PAINTED
    // It is lit as a pale grey, and the picture is multiplied in afterwards.
    surface.rgb = vec3(0.85);
    per_pixel /= 0.85;
#endif
#ifdef CARDS
    sun += 0.22;  // Some comes through every leaf.
#endif
#ifdef OUTDOORS
    sky *= 1.15;
    haze = haze_at(point) * (1.0 - 0.6 * surface.a);
#ifndef DAYLIT
    borrowed = max(borrowed, lamplight(point) * lamps.a * 0.7);
#endif
#endif

#ifdef BY_VERTEX
#ifdef OUTDOORS
    sun *= sun_reaching(point, outward);
#endif
    shown = vec4(shade(surface, baked, sky, sun, borrowed) * per_pixel, haze);
#else
    on_baked_map = baked_uv;
#ifdef DAYLIT
    const vec4 OPEN = vec4(0.0, 0.0, 0.0, 1.0);
    in_shade = vec4(shade(surface, OPEN, sky, 0.0, OPEN.rgb) * per_pixel, haze);
    in_sun = shade(surface, OPEN, sky, sun, OPEN.rgb) * per_pixel;
#else
    colour = surface;
    from_sky = vec4(sky, sun);
    unbaked = vec4(borrowed, haze);
#endif
#if defined(FINE)
    position = point;
    normal = outward;
#elif defined(OUTDOORS)
    seen_from_sun = on_sun_map(point, outward, sun_texels.x);
#endif
#endif
}
#endif

void main() {
    vec3 point = placement.xyz + rotated(rest_position) * placement.w;
    vec3 outward = rotated(rest_normal.xyz * 2.0 - 1.0);
    point += wind(point) * paint.a;
#ifdef CARDS
    vec3 spread = screen_right() * card.x + screen_up() * card.y;
    point += spread * placement.w;
    outward = normalize(normalize(outward) + 0.4 * normalize(spread + 1e-5));
#endif
    gl_Position = view_projection * vec4(point, 1.0);
#ifdef PAINTED
    // Towards the eye, and the further the more the eye grazes it.
    float nearer = lift.x / max(abs(dot(outward, point - eye)), 1.0);
    gl_Position.z += ((view_projection * vec4(eye, 1.0)).z * nearer - lift.y) * gl_Position.w;
#endif
#ifdef PICTURED
    uv = card.zw;
#endif
#ifndef CASTING
    light_up(point, outward);
#endif
}
