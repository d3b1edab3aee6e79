#include "view.glsl"
#include "light.glsl"
#include "outdoors/ground.glsl"
#define VARYING in
#include "outdoors/ground_varyings.glsl"

uniform sampler2D noise_map;

out vec4 pixel;

// Gravel is pale where wheels run, and darker where it meets the turf.
vec3 grained(vec3 grass, float off_m, vec2 grain, float sharpness) {
    off_m += grain.r * 0.55;
    float margin = clamp(1.0 + off_m * 1.3, 0.0, 1.0);
    vec3 gravel = bare * (1.0 + 0.3 * grain.g - margin * margin * vec3(0.1, 0.12, 0.15));
    grass *= 1.0 + grain.r * vec3(0.5, 0.34, 0.14);
    return mix(gravel, grass, clamp(0.5 + off_m * sharpness, 0.0, 1.0));
}

float sharpness(float off_m) {
    return 1.0 / (0.05 + fwidth(off_m));
}

void main() {
#if defined(FINE)
    vec4 ground = textureLod(ground_map, map_uv(position.xz), 0.0);
    vec2 grain = texture(noise_map, position.xz / GRAIN_TILE_M).rg - 0.5;
    vec4 mottle = texture(noise_map, position.zx / 67.0) - 0.5;
    // From afar, a drift of flowers is speckled with green.
    float speckle = min(3.0 * flowers_and_rock.x, 1.0)
        * smoothstep(0.85, 1.05, 1.8 - mottle.b - flowers_and_rock.x);
    vec3 grass = mix(ground.rgb, green.rgb, max(green.a, 0.8 * speckle));
    grass *= 1.0 + mottle.r * vec3(0.55, 0.33, 0.1);
    // Rock lies in beds.
    float rock = 1.0 - smoothstep(0.78, 0.81, flowers_and_rock.y + 0.2 * mottle.r + 0.1 * grain.r);
    float bed = fract(position.y * 0.9 + 2.2 * mottle.r + 0.25 * grain.r);
    vec3 stone = mix(ROCK, STONE, 0.3 + mottle.g) * (0.74 + 0.3 * smoothstep(0.0, 0.5, bed));
    grass = mix(grass, stone, rock);
    float off_m = from_bare_m(ground);
    vec3 light = from_sky + from_sun * sun_reaching(position, vec3(0.0, 1.0, 0.0));
    vec3 colour = grained(grass, off_m, grain, sharpness(off_m));
    colour = hazed(lamplit(colour, light, lamplight(position)), haze_at(position));
#elif defined(NEAR)
    vec4 grain = texture(noise_map, grain_and_edge.xy) - 0.5;
    // The grain frays the edges of shadows, which hides the map's texels.
    float sun = textureLod(near_sun_map, seen_from_sun + vec3(grain.ba * 0.0015, 0.0), 0.0);
    vec3 colour = grained(turf, grain_and_edge.z, grain.rg, grain_and_edge.w);
    colour *= 1.0 - shadow_tint * (shaded * (1.0 - sun));
#else
    vec4 ground = textureLod(ground_map, uv_and_haze.xy, 0.0);
    float off_m = from_bare_m(ground);
    vec3 colour = mix(0.97 * bare, ground.rgb, clamp(0.5 + off_m * sharpness(off_m), 0.0, 1.0));
#ifdef MIDDLE
    float sun = textureLod(near_sun_map, seen_from_sun, 0.0);
    colour = faded(colour, air.a) * light * (1.0 - shadow_tint * (shaded * (1.0 - sun)));
#elif defined(LAMPS)
    ivec2 texel = ivec2(clamp(uv_and_haze.xy, 0.0, 1.0) * lamps.y + 0.5);
    vec3 pool = lamps.x * texelFetch(lamp_map, texel, 0).rgb;
    float unlit = max(1.0 - pool.r, 0.3);
    colour = faded(colour, air.a * unlit) * sqrt(light * light * unlit + pool);
#else
    colour *= light;
#endif
    colour = mix(colour, air.rgb, uv_and_haze.z);
#endif
    pixel = vec4(colour, 1.0);
}
