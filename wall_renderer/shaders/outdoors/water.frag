#include "view.glsl"
#include "light.glsl"
#include "outdoors/sky.glsl"

uniform sampler2D noise_map;
uniform sampler2D mirror_map;  // the same view, from as far below the water
uniform float reflection;  // with none, the water mirrors a plain sky

in vec4 surface;
in vec3 on_screen;
in vec3 light;
out vec4 pixel;

void main() {
    vec2 drift = time_s * vec2(0.02, 0.01);
    vec2 ripple = texture(noise_map, surface.xy / 17.0 + drift).ba
        + texture(noise_map, surface.yx / 7.0 - drift).ab - 1.0;
    vec3 ray = normalize(vec3(surface.x, 0.0, surface.y) - eye);
    float depth_m = surface.z + 0.12 * ripple.x;
    vec3 water = mix(SHALLOWS, DEEP_WATER, smoothstep(0.1, 2.2, depth_m));
    water = faded(mix(mix(SAND, SHALLOWS, 0.35), water, clamp(depth_m * 2.6, 0.0, 1.0))) * light;

    vec2 uv = on_screen.xy / on_screen.z * vec2(0.5, -0.5) + 0.5;
    vec3 mirrored = textureLod(mirror_map, uv + ripple * vec2(0.01, 0.04), 0.0).rgb;
    mirrored = mix(mix(haze_colour, sky_middle, clamp(0.5 - 3.0 * ray.y + ripple.y, 0.0, 1.0)),
        mirrored, reflection);
    float grazing = 1.0 + ray.y;
    float mirror = 0.12 + (0.56 + 0.25 * night) * grazing * grazing * grazing + 0.2 * ripple.x;
    mirror *= clamp(0.3 + depth_m * 1.6, 0.0, 1.0);
    vec3 colour = mix(water, mirrored * vec3(0.9, 0.98, 1.0), mirror);

    float lapping = surface.z + 0.1 * ripple.y + 0.03 * wave(time_s * 0.2 + ripple.x);
    float foam = clamp(2.5 - lapping * 45.0, 0.0, 1.0)
        + 0.5 * clamp(1.0 - abs(lapping - 0.17) * 50.0, 0.0, 1.0);
    colour = mix(colour, CLOUD * light, 0.6 * foam);

    // The sun or the moon lays a path of glints across the water.
    vec3 off = vec3(ray.x, -ray.y, ray.z) + vec3(ripple.x * 0.2, ripple.y * 0.55, 0.0) - to_disc.xyz;
    float glint = clamp(1.0 - dot(off, off) * 75.0, 0.0, 1.0);
    float sparkle = clamp(ripple.x * 9.0 - 3.9, 0.0, 0.5) * grazing * (1.0 - night);
    colour = mix(colour, disc_colour, max(glint * glint * to_disc.w, sparkle));
    pixel = vec4(hazed(colour, surface.w), 1.0);
}
