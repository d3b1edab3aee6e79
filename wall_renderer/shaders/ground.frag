#include "view.glsl"
#include "light.glsl"

uniform sampler2D noise_map;
uniform sampler2D sun_map;
uniform float path_half_width_m;

in vec4 uvs;
in vec2 sun_and_haze;
in vec4 ground;
out vec4 pixel;

const float GRAIN_TILE_M = 6.0;

void main() {
#ifdef FAR
    vec2 grain = vec2(0.0);
#else
    vec2 grain = texture(noise_map, uvs.xy / GRAIN_TILE_M).rg - 0.5;
#endif
    float sun = texture(sun_map, uvs.zw).r;

    float off_path_m = abs(ground.a) - path_half_width_m + grain.r * 0.4;
    float edge_m = 0.02 + 0.6 * fwidth(off_path_m);
    vec3 grass = ground.rgb * (1.0 + grain.r * vec3(0.42, 0.26, 0.1));
    // Gravel is pale where wheels run, and darker where it meets the turf.
    float margin = clamp(1.0 + off_path_m * 1.3, 0.0, 1.0);
    vec3 gravel = GRAVEL * (1.0 + 0.3 * grain.g) * (1.0 - margin * margin * vec3(0.1, 0.13, 0.17));
    vec3 colour = mix(gravel, grass, clamp(0.5 + 0.5 * off_path_m / edge_m, 0.0, 1.0));
    pixel = vec4(hazed(colour * ground_light(sun * sun_and_haze.x), sun_and_haze.y), 1.0);
}
