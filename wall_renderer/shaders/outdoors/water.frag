#include "view.glsl"
#define VARYING in
#include "outdoors/water_varyings.glsl"

uniform sampler2D ripple_map;
uniform sampler2D mirror_map;  // the same view, from as far below the water

out vec4 pixel;

void main() {
    vec2 drift = watcher.w * vec2(0.02, 0.01);
    vec2 ripple = texture(ripple_map, surface.xy / 15.0 + drift).rg
        + texture(ripple_map, surface.yx / 6.0 - drift).gr - 1.0;
    vec3 ray = normalize(vec3(surface.x, 0.0, surface.y) - watcher.xyz);
    float depth_m = surface.z + 0.12 * ripple.x;
    vec3 water = mix(SHALLOWS, DEEP_WATER, clamp(depth_m * 0.55 - 0.1, 0.0, 1.0));
    water = mix(mix(SAND, SHALLOWS, 0.35), water, clamp(depth_m * 2.6, 0.0, 1.0)) * light;

    vec2 uv = on_screen.xy / on_screen.z * 0.5 + 0.5;
    vec3 mirrored = textureLod(mirror_map, uv + ripple * vec2(0.008, 0.035), 0.0).rgb;
    vec3 sky = mix(air.rgb, plain_sky.rgb, clamp(0.5 - 3.0 * ray.y + ripple.y, 0.0, 1.0));
    mirrored = mix(sky * 0.9, mirrored, plain_sky.a);
    float grazing = 1.0 + ray.y, squared = grazing * grazing;
    float mirror = mix(0.1 + 0.6 * squared * grazing, 0.35 + 0.6 * squared, glints.a);
    mirror = (mirror + 0.22 * ripple.x) * clamp(0.3 + depth_m * 1.6, 0.0, 1.0);
    vec3 colour = mix(water, mirrored * vec3(0.92, 0.98, 1.0), mirror);

    float lapping = surface.z + 0.1 * ripple.y + 0.03 * wave(watcher.w * 0.2 + ripple.x);
    float foam = clamp(2.5 - lapping * 45.0, 0.0, 1.0)
        + 0.5 * clamp(1.0 - abs(lapping - 0.17) * 50.0, 0.0, 1.0);
    colour = mix(colour, CLOUD * light, 0.6 * foam);

    // The sun or the moon lays a path of glints across the water.
    vec3 off = vec3(ray.x + ripple.x * 0.2, ripple.y * 0.6 - ray.y, ray.z) - disc.xyz;
    float glint = clamp(1.0 - dot(off, off) * 60.0, 0.0, 1.0);
    float sparkle = clamp(ripple.x * 9.0 - 25.0 + 21.5 * grazing, 0.0, 0.6) * (1.0 - glints.a);
    colour = mix(colour, glints.rgb, max(glint * glint * disc.w, sparkle));
    pixel = vec4(mix(colour, air.rgb, surface.w), 1.0);
}
