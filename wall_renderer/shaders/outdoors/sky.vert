#include "view.glsl"
#include "outdoors/sky.glsl"

layout(location = 0) in vec3 ray;
layout(location = 1) in vec2 bearing;  // turns, and height

out vec2 uv;
out vec3 clear;
out vec3 bright;
out vec3 dull;
flat out vec2 weather;  // how much cirrus shows, and how much clouds are lit from below

void main() {
    uv = cloud_uv(bearing.x, bearing.y);
    clear = mix(haze_colour, sky_middle, smoothstep(0.03, 0.26, ray.y));
    clear = mix(clear, sky_top, smoothstep(0.08, 0.6, ray.y));
    float glow = min(glow_towards(ray), 1.0);
    clear = mix(clear, sun_glow, glow);
    clear += disc_colour * (night * to_disc.w * 0.16 / (41.0 - 40.0 * dot(ray, to_disc.xyz)));
    // Low clouds are far away, and hazy.
    float hazy = 0.55 - 0.55 * smoothstep(0.0, 0.3, ray.y);
    bright = mix(mix(cloud_light, sun_glow * 1.1, 0.7 * glow), clear, 0.6 * hazy);
    dull = mix(cloud_shade, clear, hazy + 0.1);
    weather = vec2(0.34 + 0.25 * to_low_sun.w - 0.15 * night, to_low_sun.w);
    gl_Position = in_the_sky(ray, 0.0);
}
