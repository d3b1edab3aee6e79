#include "view.glsl"
#include "outdoors/sky.glsl"

uniform sampler2D sky_map;

in vec2 uv;
in vec3 clear;
in vec3 bright;
in vec3 dull;
out vec4 pixel;

void main() {
    vec4 cloud = textureLod(sky_map, uv, 0.0);
    vec3 colour = mix(clear, bright, cloud.a * (0.3 + 0.25 * to_low_sun.w - 0.15 * night));
    pixel = vec4(mix(colour, mix(dull, bright, mix(cloud.g, cloud.b, to_low_sun.w)), cloud.r), 1.0);
}
