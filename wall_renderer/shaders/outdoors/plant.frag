#include "view.glsl"
#include "light.glsl"

uniform sampler2D image_map;

in vec2 uv;
in vec3 in_sun;
flat in vec4 veil;
#ifdef FINE
in vec3 in_shade;
in vec3 shaded_at;
#endif
out vec4 pixel;

void main() {
    vec4 sprite = texture(image_map, uv);
#ifdef FINE
    // With multisampling, alpha decides how many of a pixel's samples are covered.
    float cover = (sprite.a - 0.4) / max(fwidth(sprite.a), 0.05) + 0.5;
    if (cover < 0.1 || sprite.a < 0.1) discard;
    vec3 colour = mix(in_shade, in_sun, sun_reaching(shaded_at, vec3(0.0)));
#else
    if (sprite.a < 0.4) discard;
    float cover = 1.0;
    vec3 colour = in_sun;
#endif
    pixel = vec4(colour * faded(sprite.rgb, veil.a) / sprite.a + veil.rgb, cover);
}
