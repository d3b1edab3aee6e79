#include "view.glsl"
#include "light.glsl"

uniform sampler2D image_map;

in vec3 position;
in vec3 normal;
in vec4 colour;
in vec2 uv;
in vec3 in_shade;
in vec3 from_sun;
in vec4 on_map_and_shadows;
in float haze;
flat in vec4 haze_and_moonlit;
out vec4 pixel;

void main() {
    pixel = colour;
#ifdef TEXTURED
    pixel *= texture(image_map, uv);
#endif
#ifdef CUT_OUT
    if (pixel.a < 0.05) discard;
#endif
#ifdef FINE
    vec3 light = light_at(position, normalize(normal + 1e-6)) * 0.9;
#else
    float open = textureLod(sun_map, on_map_and_shadows.xyz, 0.0);
    vec3 light = in_shade + from_sun * mix(1.0, open, on_map_and_shadows.w);
#endif
    vec3 own = faded(pixel.rgb, haze_and_moonlit.w);
    pixel.rgb = mix(to_screen(own * own * light), haze_and_moonlit.rgb, haze);
}
