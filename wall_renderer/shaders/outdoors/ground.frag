#include "view.glsl"
#include "light.glsl"
#include "outdoors/ground.glsl"

uniform sampler2D noise_map;

in vec4 position;
in vec3 in_shade;
in vec3 in_sun;
#if !defined(FAR) && !defined(FINE)
in vec4 seen_from_sun;
#endif
out vec4 pixel;

const float GRAIN_TILE_M = 9.0;

void main() {
    vec4 ground = textureLod(ground_map, map_uv(position.xz), 0.0);
#ifdef FAR
    vec2 grain = vec2(0.0);
#else
    vec2 grain = texture(noise_map, position.xz / GRAIN_TILE_M).rg - 0.5;
#endif
#ifdef FINE
    grain.r += 0.55 * (texture(noise_map, position.zx / 83.0).r - 0.5);
#endif
    float off_m = from_bare_m(ground) + grain.r * 0.55;
    vec3 turf = ground.rgb * (1.0 + grain.r * vec3(0.46, 0.3, 0.12));
    // Gravel is pale where wheels run, and darker where it meets the turf. Wet sand is dark too.
    float margin = clamp(1.0 + off_m * 1.3, 0.0, 1.0), beach = clamp(2.6 - 6.0 * position.y, 0.0, 1.0);
    float dark = max(margin * margin * (1.0 - beach), clamp(1.4 - 14.0 * position.y, 0.0, 1.4));
    vec3 bare = mix(GRAVEL, SAND, beach) * (1.0 + 0.3 * grain.g - dark * vec3(0.1, 0.13, 0.17));
    vec3 colour = faded(mix(bare, turf, clamp(0.5 + off_m / (0.04 + fwidth(off_m)), 0.0, 1.0)));

#if defined(FINE)
    float sun = sun_reaching(position.xyz, vec3(0.0, 1.0, 0.0));
    colour = to_screen(colour * colour * (mix(in_shade, in_sun, sun) + lamplight(position.xyz)));
#elif defined(FAR)
    colour *= sqrt(in_sun + lamplight(position.xyz));
#else
    // The grain frays the edges of shadows, which hides the map's texels.
    float sun = textureLod(sun_map, seen_from_sun.xyz + vec3(grain * 0.0025, 0.0), 0.0);
    colour *= mix(in_sun, in_shade, (1.0 - sun) * seen_from_sun.w);
#endif
    pixel = vec4(hazed(colour, position.w), 1.0);
}
