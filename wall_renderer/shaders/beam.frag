// It takes no light, so it has the operator's colour by day, by night and indoors.
#include "view.glsl"

uniform vec3 paint;
uniform float length_m;

in vec3 place;
out vec4 pixel;

void main() {
#ifdef MARK
    float from_middle = length(place.xy), ripple = fract(time_s);
    float ring = smoothstep(0.1, 0.07, abs(from_middle - 0.58));
    float edging = smoothstep(0.15, 0.12, abs(from_middle - 0.58));
    float middle = smoothstep(0.24, 0.2, from_middle);
    float spreading = smoothstep(0.05, 0.0, abs(from_middle - 0.6 - 0.35 * ripple)) * (1.0 - ripple);
    float wash = 0.3 * step(from_middle, 0.58);
    pixel = vec4(mix(paint, vec3(1.0), edging - ring), max(max(edging, middle), max(spreading, wash)));
#else
    float from_middle = abs(place.x / place.z);
    float core = smoothstep(0.22, 0.0, from_middle) * (0.6 + 0.25 * wave(time_s * 2.0 + place.y * 0.4));
    float fading = smoothstep(length_m, 0.6 * length_m, place.y);
    pixel = vec4(mix(paint, vec3(1.0), core), smoothstep(1.0, 0.5, from_middle) * fading);
#endif
}
