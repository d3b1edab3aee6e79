// With KEPT, a picture from where the eye was a moment ago, lined up with where it is now.
// What lies beyond is taken for a level floor and a far wall. Without, a plain colour.
#include "view.glsl"
#include "light.glsl"

uniform sampler2D image_map;
uniform mat4 to_picture;
uniform vec3 beyond;  // the floor's height, and how far behind the door it starts and ends

in vec3 position;
flat in vec3 inward;
in vec4 colour;
out vec4 pixel;

void main() {
#ifdef KEPT
    vec3 ray = normalize(position - eye);
    float flown_m = min((position.y - beyond.x) / max(-ray.y, 1e-4), beyond.z);
    vec3 point = position + ray * flown_m;
    point += inward * max(beyond.y - dot(point - position, inward), 0.0);
    vec4 seen = to_picture * vec4(point, 1.0);
    pixel = vec4(textureLod(image_map, seen.xy / max(seen.w, 1e-3) * 0.5 + 0.5, 0.0).rgb, 1.0);
#else
    pixel = vec4(hazed(colour.rgb, haze_at(position)), 1.0);
#endif
}
