#include "view.glsl"
#include "light.glsl"

uniform sampler2D image_map;
uniform sampler2D sun_map;
uniform float gloss;

in vec3 position;
in vec3 normal;
in vec4 colour;
in vec2 uv;
out vec4 pixel;

void main() {
    vec4 paint = colour;
#ifdef TEXTURED
    paint *= texture(image_map, uv);
    if (paint.a < 0.05) discard;
#endif
    vec3 outward = normalize((gl_FrontFacing ? normal : -normal) + 1e-6);
    vec3 to_eye = normalize(eye - position);
    float sun = mix(0.2, 1.0, textureLod(sun_map, sun_uv(position), 1.0).r);
    float facing = max(dot(outward, to_eye), 0.0);

    // A warm lamp at the camera keeps faces readable with the sun behind them.
    vec3 light = ambient(outward) * 0.8 + sunlight(outward) * sun * 0.85
        + vec3(0.24, 0.19, 0.14) * facing;
    float edge = (1.0 - facing) * (1.0 - facing) * (1.0 - facing);
    float glint = pow(max(dot(outward, normalize(to_eye + to_sun)), 0.0), 12.0 + 110.0 * gloss);
    vec3 shine = SUNLIGHT * glint * sun * gloss * 0.8 + SKYLIGHT * edge * (0.1 + 0.4 * gloss);
    vec3 albedo = paint.rgb * paint.rgb;
    vec3 seen = to_screen(albedo * (light + edge * 0.35) + shine);
    pixel = vec4(hazed(seen, haze_at(position)), paint.a);
}
