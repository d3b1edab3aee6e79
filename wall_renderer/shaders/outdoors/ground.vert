// With FINE, all is left to the pixel. A CPU has three cheaper ways: NEAR, MIDDLE and FAR (or
// LAMPS at night). It is slow to read a uniform for each pixel, so those hand on what they need.
#include "view.glsl"
#include "light.glsl"
#include "outdoors/patch.glsl"
#include "outdoors/ground.glsl"
#include "outdoors/clouded.glsl"
#define VARYING out
#include "outdoors/ground_varyings.glsl"

// Gravel, or sand, which is darker where it is wet.
vec3 bare_colour(float height_m) {
    vec3 sand = SAND * (1.0 - clamp(1.3 - 7.0 * height_m, 0.0, 1.3) * vec3(0.1, 0.12, 0.15));
    return 0.95 * mix(sand, GRAVEL, clamp(4.0 * height_m - 1.6, 0.0, 1.0));
}

void main() {
    vec3 point, normal;
    find_ground(point, normal);
    vec3 sky = ambient(normal), sun = sun_on_turf(normal) * between_clouds(point);
    // Some of the sun finds its way into every shadow, off leaves and walls.
    sky += 0.1 * sun;
    sun *= 0.9;
    bare = bare_colour(point.y);
#if defined(NEAR) || defined(MIDDLE)
    vec3 pool = lamplight(point);
    seen_from_sun = on_sun_map(point, normal, sun_texels.x);
    float counts = shadows * within_map(seen_from_sun.xy)
        * (1.0 - smoothstep(58.0, 80.0, distance(point, eye)));
    shaded = counts * (1.0 - sqrt((sky.g + 2.0 * pool.g) / (sky.g + 2.0 * pool.g + sun.g)));
    shadow_tint = 1.0 - sqrt(sky_colour / (sky_colour + 0.6 * sun_colour + 1e-4));
    shadow_tint /= shadow_tint.g;
#endif
#if defined(FINE)
    position = point;
    green = under_flowers(point);
    flowers_and_rock = vec2(textureLod(meadow_map, map_uv(point.xz), 0.0).g, normal.y);
    from_sky = sky;
    from_sun = sun;
#elif defined(NEAR)
    vec4 ground = textureLod(ground_map, map_uv(point.xz), 0.0);
    grain_and_edge = vec4(point.xz / GRAIN_TILE_M, from_bare_m(ground), 0.0);
    grain_and_edge.w = 1.0 / (0.04 + 0.005 * distance(point, eye));
    vec4 green = under_flowers(point);
    turf = hazed(lamplit(mix(ground.rgb, green.rgb, green.a), sky + sun, pool), haze_at(point));
    bare = hazed(lamplit(bare, sky + sun, pool), haze_at(point));
#else
    uv_and_haze = vec3(map_uv(point.xz), haze_at(point));
#ifdef MIDDLE
    light = lamplit(vec3(0.5), sky + sun, pool) * 2.0;
#else
    light = sqrt(sky + sun);
#endif
    air = vec4(haze_colour, moonlit);
    lamps = vec2(2.0 * night, textureSize(lamp_map, 0).x - 1);
#endif
    // Seen from under the water, the lake's bed would hide what the lake mirrors.
    if (eye.y < 0.0) point.y = max(point.y - 0.3, 0.0);
    gl_Position = projected_from_afar(point);
}
