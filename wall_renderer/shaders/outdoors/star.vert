#include "view.glsl"
#include "outdoors/sky.glsl"

layout(location = 0) in vec2 corner;
layout(location = 1) in vec4 star;  // the way to it, and how bright it is

uniform sampler2D sky_map;
uniform float pixel_rad;

out vec2 from_middle;
out vec4 colour;

void main() {
    float radius = max(pixel_rad, 0.0011) * (1.3 + 1.2 * star.w);
    float own = fract(star.x * 91.0);
    vec4 cloud = textureLod(sky_map, cloud_uv(atan(star.x, star.z) / TAU, asin(star.y)), 0.0);
    float shown = smoothstep(0.8, 1.0, night) * (1.0 - cloud.r) * smoothstep(0.05, 0.3, star.y)
        * smoothstep(0.05, 0.16, distance(star.xyz, to_disc.xyz));
    colour = vec4(mix(vec3(0.75, 0.85, 1.0), vec3(1.0, 0.92, 0.78), own), 0.0)
        * shown * (0.3 + 0.8 * star.w) * (0.85 + 0.15 * wave(time_s * 0.3 + own * 7.0));
    from_middle = corner;
    gl_Position = in_the_sky(round_about(star.xyz, corner * radius), 1.0);
}
