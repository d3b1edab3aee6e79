#include "view.glsl"
#include "light.glsl"
#define PASSED in
#include "exhibit.glsl"

uniform sampler2D image_map;  // premultiplied
uniform sampler2D baked_map;

out vec4 pixel;

#ifndef CASTING
float sunlit() {
#if defined(BY_VERTEX) || !defined(OUTDOORS)
    return 1.0;
#elif defined(FINE)
    return sun_reaching(position, normal);
#else
    return mix(1.0, textureLod(sun_map, seen_from_sun, 0.0), air.a * within_map(seen_from_sun.xy));
#endif
}

// Alpha is the haze.
vec4 lit_pixel(vec3 picture) {
#if defined(BY_VERTEX)
    return vec4(picture * shown.rgb, shown.a);
#elif defined(DAYLIT)
    vec3 lost = (1.0 - sqrt(DEEP_SHADE)) * (1.0 - textureLod(baked_map, on_baked_map, 0.0).a);
    return vec4(picture * (mix(in_shade.rgb, in_sun, sunlit()) - in_shade.rgb * lost), in_shade.a);
#else
    vec4 surface = colour, baked = textureLod(baked_map, on_baked_map, 0.0);
#ifdef PAINTED
    surface.rgb = picture;
#endif
    return vec4(shade(surface, baked, from_sky.rgb, from_sky.a * sunlit(), unbaked.rgb), unbaked.a);
#endif
}
#endif

void main() {
    pixel = vec4(1.0);
#ifdef PICTURED
    pixel = texture(image_map, uv);
#endif
#ifdef CUT_OUT
    if (pixel.a < 0.36) discard;
    // With multisampling, alpha decides how many of a pixel's samples are covered.
    pixel = vec4(pixel.rgb / pixel.a, pixel.a * 3.0 - 0.8);
#endif
#ifndef CASTING
    vec4 lit_and_haze = lit_pixel(pixel.rgb);
    pixel.rgb = lit_and_haze.rgb;
#ifdef OUTDOORS
    pixel.rgb = mix(pixel.rgb, air.rgb, lit_and_haze.a);
#endif
#endif
}
