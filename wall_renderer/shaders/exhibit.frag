#include "view.glsl"
#include "light.glsl"
#define PASSED in
#include "exhibit.glsl"

uniform sampler2D image_map;  // premultiplied
uniform sampler2D baked_map;

out vec4 pixel;

#ifndef CASTING
// Alpha is the haze.
vec4 lit_pixel(vec3 picture) {
#if defined(BY_VERTEX)
    return vec4(picture * shown.rgb, shown.a);
#elif defined(DAYLIT)
    float open = textureLod(baked_map, on_baked_map, 0.0).a;
    float shaded = (1.0 - textureLod(sun_map, seen_from_sun, 0.0)) * within_map(seen_from_sun.xy);
    vec3 light = mix(in_sun.rgb, in_shade.rgb, shaded * in_sun.a);
    return vec4(picture * (light - in_shade.rgb * (1.0 - sqrt(DEEP_SHADE)) * (1.0 - open)), in_shade.a);
#else
    vec4 surface = colour, baked = textureLod(baked_map, on_baked_map, 0.0);
    float sun = from_sky.a;
#ifdef PAINTED
    surface.rgb = picture;
#endif
#ifdef OUTDOORS
    sun *= sun_reaching(position, normal);
#endif
    return vec4(shade(surface, baked, from_sky.rgb, sun, unbaked.rgb), unbaked.a);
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
    pixel.rgb = hazed(pixel.rgb, lit_and_haze.a);
#endif
#endif
}
