#include "view.glsl"
#include "light.glsl"
#include "outdoors/sky.glsl"

layout(location = 0) in vec3 point;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 paint;

centroid out vec3 colour;

void main() {
    // Mist lies in the valleys.
    float haze = 0.78 * haze_at(point) + 0.26 * (1.0 - smoothstep(40.0, 260.0, point.y));
    haze *= 1.0 - 0.35 * paint.r * paint.r;  // Snow shines through it.
    vec3 air = mix(mix(haze_colour, sky_middle, 0.35), sun_glow,
        min(0.7 * glow_towards(normalize(point - eye)), 1.0));
    colour = mix(lit(paint, ambient(normal) * 0.75 + sunlight(normal) * (1.5 + night)), air, haze);
    gl_Position = projected_from_afar(point);
}
