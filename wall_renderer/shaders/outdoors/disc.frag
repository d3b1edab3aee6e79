#include "view.glsl"
#include "outdoors/sky.glsl"

uniform sampler2D sky_map;
uniform sampler2D ripple_map;
uniform float is_moon;

in vec2 from_middle;
in vec3 ray;
out vec4 pixel;

const float RADIUS = 0.17;

void main() {
    float away = length(from_middle), rest = max(1.0 - away, 0.0);
    float disc = 1.0 - smoothstep(-1.0, 1.0, (away - RADIUS) / mix(0.02, 0.005, is_moon));
    float seas = smoothstep(0.4, 0.7, textureLod(ripple_map, from_middle * 0.6 + 0.3, 2.0).r);
    vec3 face = mix(mix(disc_colour, vec3(1.0), 0.6), disc_colour - vec3(0.16, 0.14, 0.08) * seas, is_moon);
    vec2 uv = cloud_uv(atan(ray.x, ray.z) / TAU, asin(normalize(ray).y));
    float cloud = textureLod(sky_map, uv, 0.0).r;
    float halo = rest * rest * rest * mix(1.3, 0.45, is_moon) * (1.0 - 0.4 * cloud);
    disc *= 1.0 - 0.85 * cloud;
    pixel = mix(vec4(disc_colour, 1.0) * halo, vec4(face, 1.0), disc) * to_disc.w;
}
