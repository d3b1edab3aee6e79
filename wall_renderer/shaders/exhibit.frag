#include "view.glsl"
#include "light.glsl"
#define PASSED in
#include "exhibit.glsl"

uniform sampler2D image_map;  // premultiplied
uniform sampler2D baked_map;  // the square root of a quarter of the lamplight, and the openness

out vec4 pixel;

void main() {
    pixel = vec4(1.0);
#if defined(PAINTED) || defined(CARDS)
    pixel = texture(image_map, uv);
#endif
#ifdef CUT_OUT
    if (pixel.a < 0.36) discard;
    // With multisampling, alpha decides how many of a pixel's samples are covered.
    pixel = vec4(pixel.rgb / pixel.a, pixel.a * 3.0 - 0.8);
#endif
#ifndef CASTING
#ifndef PAINTED
    pixel.rgb *= colour.rgb;
#endif
    vec4 baked = textureLod(baked_map, map_uv_baked, 0.0);
    vec3 lamps = max(baked.rgb * baked.rgb * (4.0 * night), unbaked.rgb * baked.a);
    // What a corner loses of the sky it partly gets back from its own sides, so it stays warm.
    vec3 ambience = mix(bounce_colour * 0.3, mix(bounce_colour, sky_colour, facing.x), baked.a);
#ifdef OUTDOORS
    float sun = facing.y * sun_reaching(position, normal) * (0.7 + 0.3 * baked.a);
    vec3 albedo = pixel.rgb * pixel.rgb;
    vec3 shown = to_screen(faded(albedo) * (ambience * 1.15 + sun_colour * sun) + albedo * lamps);
    pixel.rgb = hazed(mix(shown, pixel.rgb, colour.a), unbaked.a * (1.0 - 0.6 * colour.a));
#else
    vec3 light = ambience + sun_colour * facing.y * baked.a * baked.a + lamps;
    pixel.rgb = mix(to_screen(pixel.rgb * pixel.rgb * light), pixel.rgb, colour.a);
#endif
#endif
}
