// A whole plant on one card: with FLOWERS a flower, and otherwise the portrait of a tree.
#include "view.glsl"
#include "light.glsl"
#include "outdoors/plant.glsl"
#include "outdoors/clouded.glsl"

layout(location = 0) in vec4 root;  // and the number of its picture
layout(location = 1) in vec4 size;  // half width, height, and the distances between which it shows
layout(location = 2) in vec4 own;   // a corner, its tint, and how much it grows with distance

uniform float detail;

void main() {
    vec3 to_eye = eye - root.xyz - UP * (0.5 * size.y);
    float away_m = length(to_eye) / detail;
    to_eye = normalize(to_eye);
    vec3 right = normalize(vec3(to_eye.z, 0.0, -to_eye.x) + 1e-6);
    vec3 up = normalize(cross(to_eye, right) + 0.6 * UP);
    float across = own.x * 2.0 - 1.0, left = 1.0 - smoothstep(0.8 * size.w, size.w, away_m);
    vec2 picture = vec2(mod(root.w, 4.0), floor(root.w / 4.0));
    uv = (picture + 0.01 + 0.98 * vec2(0.5 + 0.5 * across * sign(size.x), own.y)) / 4.0;
#ifdef FLOWERS
    up += wind(root.xyz);
    vec3 point = root.xyz + (right * across * abs(size.x) + up * own.y * size.y) * left;
    uv = on_sheet(uv, size.y * left, root.xyz);
    vec3 sun = sun_on_leaves(UP, to_eye);
#ifndef FINE
    sun *= sun_reaching(root.xyz, UP);
#endif
    light_plant(vec3(0.85 + 0.15 * own.y), ambient(UP), sun, point, 0.1);
#else
    // It swells from within the tree's mesh before that shrinks away.
    // As a wood is thinned, the trees that are left grow to fill it.
    float come = smoothstep(0.74 * size.z, 0.88 * size.z, away_m);
    // They sink too, until they are a canopy with no trunks.
    vec2 grown = left * (1.0 + own.w * clamp(away_m / 450.0 - 0.25, 0.0, 1.8) * vec2(1.0, 0.5));
    float sunk = 0.3 * own.w * smoothstep(130.0, 330.0, away_m);
    uv.y += (1.0 - own.y) * sunk / 4.0;
    uv = on_sheet(uv, min(2.0 * abs(size.x) * grown.x * come, size.y * grown.y), root.xyz);
    vec3 point = root.xyz + right * (across * abs(size.x) * grown.x * come)
        + up * (mix(0.6, own.y, come) * size.y * grown.y * (1.0 - sunk));
    vec3 normal = normalize(0.75 * to_eye + right * across + up * (1.9 * own.y - 0.9));
    vec3 paint = tinted(vec3(1.0), own.z);
    // Half as bright, so that the highlights of a white card do not roll off.
    vec3 sun = sun_on_leaves(normal, to_eye) * between_clouds(root.xyz);
    light_plant(0.6 * paint, ambient(normal) * 1.15, sun, point, 0.7 * size.y);
    in_sun /= 0.6;
    veil.a = moonlit;
#ifdef FINE
    in_shade /= 0.6;
#endif
#endif
    gl_Position = projected_from_afar(point);
}
