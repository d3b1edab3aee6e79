#include "view.glsl"
#include "light.glsl"

uniform sampler2D ground_map;
uniform sampler2D noise_map;
uniform sampler2D mirror_map;  // the same view, from as far below the water

uniform float reflection;

in vec3 position;
in vec3 on_screen;
out vec4 pixel;

void main() {
    vec2 drift = time_s * vec2(0.02, 0.01);
    vec2 ripple = texture(noise_map, position.xz / 13.0 + drift).ba
        + texture(noise_map, position.zx / 7.0 - drift).ab - 1.0;
    // The map has a texel centred on each node, so it overhangs the land by half of one.
    vec2 nodes = vec2(textureSize(ground_map, 0));
    vec2 node = map_uv(position.xz + ripple * 0.7) * (nodes - 1.0);
    vec3 water = texture(ground_map, (node + 0.5) / nodes).rgb;
    vec2 uv = on_screen.xy / on_screen.z * vec2(0.5, -0.5) + 0.5;
    vec3 mirrored = texture(mirror_map, uv + ripple * vec2(0.012, 0.04)).rgb;
    mirrored = mix(mix(SKY_LOW, SHALLOWS, 0.4), mirrored, reflection);

    float grazing = 1.0 - normalize(eye - position).y;
    float shallow = smoothstep(0.45, 0.75, water.r);
    float mirror = (0.1 + 0.52 * grazing * grazing * grazing + 0.2 * ripple.x) * (1.0 - shallow);
    vec3 colour = mix(water, mirrored * vec3(0.86, 0.97, 1.0), mirror);
    float foam = smoothstep(0.6, 0.68, water.r + 0.025 * wave(time_s * 0.25 + ripple.y));
    float sparkle = smoothstep(0.44, 0.54, ripple.x) * smoothstep(0.75, 0.92, grazing);
    pixel = vec4(hazed(mix(colour, CLOUD, max(0.6 * foam, 0.5 * sparkle)), haze_at(position)), 1.0);
}
