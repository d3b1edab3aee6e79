#include "view.glsl"

uniform sampler2D sky_map;

in vec2 uv;
in vec3 ray;
out vec4 pixel;

void main() {
    vec3 sky = texture(sky_map, vec2(uv.x, clamp(uv.y, 0.002, 0.998))).rgb;
    float from_sun = 1.0 - dot(normalize(ray), to_sun);
    float glow = 0.5 / (1.0 + 14.0 * from_sun) + 0.0011 / (from_sun + 0.0006);
    pixel = vec4(mix(sky, mix(CLOUD, GOLD, 0.12), clamp(glow - 0.03, 0.0, 1.0)), 1.0);
}
