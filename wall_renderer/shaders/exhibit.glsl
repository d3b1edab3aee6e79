// How buildings and props are lit, and what exhibit.vert hands to exhibit.frag.
// A CPU pays dearly for each pixel. So small and far faces are lit BY_VERTEX, and while no lamp
// shines, DAYLIT ones only choose between two colours. The others work it all out for each pixel.
#if defined(PAINTED) || defined(CARDS)
#define PICTURED
PASSED vec2 uv;
#endif

#ifndef CASTING
// Reading a uniform costs a CPU more for each pixel than reading these.
flat PASSED vec4 air;  // the colour of the haze, and how much `sun_map` counts
flat PASSED vec3 sun_light;
flat PASSED vec2 dusk;  // `night` and `moonlit`

#ifdef BY_VERTEX
centroid PASSED vec4 shown;  // alpha is the haze
#else
centroid PASSED vec2 on_baked_map;  // Charts have no margins, so it must not stray off its triangle.
#ifdef DAYLIT
centroid PASSED vec4 in_shade;  // alpha is the haze
centroid PASSED vec3 in_sun;
#else
centroid PASSED vec4 colour;  // alpha is how much it glows now
centroid PASSED vec4 from_sky;  // alpha is how squarely it faces the sun
centroid PASSED vec4 unbaked;  // lamplight, and the haze
#endif
#if defined(FINE)
PASSED vec3 position;
PASSED vec3 normal;
#elif defined(OUTDOORS)
PASSED vec3 seen_from_sun;
#endif
#endif

// A corner gets back from its own sides some of the light that it loses, so it stays warm.
const vec3 DEEP_SHADE = vec3(0.3, 0.24, 0.2);

// `baked` is the square root of a quarter of the lamplight, and how open the spot is.
vec3 shade(vec4 paint, vec4 baked, vec3 sky, float sun, vec3 lamps) {
    vec3 light = sky * mix(DEEP_SHADE, vec3(1.0), baked.a);
    lamps = max(baked.rgb * baked.rgb * (4.0 * dusk.x), lamps * baked.a);
#ifdef OUTDOORS
    light += sun_light * (sun * (0.7 + 0.3 * baked.a));
    // As `lamplit` does for the ground, but reading no uniform.
    float pooled = min(1.6 * lamps.r, 1.0) * dusk.x;
    vec3 dimmed = faded(paint.rgb, dusk.y * (1.0 - pooled));
    light = dimmed * dimmed * (light * (1.0 - 0.6 * pooled) + lamps);
#else
    light = paint.rgb * paint.rgb * (light + sun_light * (sun * baked.a * baked.a) + lamps);
#endif
    return mix(to_screen(light), paint.rgb, paint.a);
}
#endif
