#include "view.glsl"

uniform sampler2D sky_map;

in vec2 uv;
in vec3 ray;
in float halo;
out vec4 pixel;

void main() {
    vec3 sky = texture(sky_map, uv).rgb;
    float from_sun = 1.0 - dot(normalize(ray), to_sun);
    float glow = halo + 0.0011 / (from_sun + 0.0006);
    pixel = vec4(mix(sky, mix(CLOUD, GOLD, 0.12), clamp(glow - 0.03, 0.0, 1.0)), 1.0);
}
