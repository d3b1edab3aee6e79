#include "view.glsl"
#include "light.glsl"
#include "outdoors/plant.glsl"

layout(location = 0) in vec4 rest;  // and the share of the mesh's reach at which its layer is gone
layout(location = 1) in vec3 rest_normal;
layout(location = 2) in vec4 paint;  // alpha is how much the wind moves it
layout(location = 3) in vec4 card;   // metres right and up, then u and v
layout(location = 8) in vec4 root;   // and its size
layout(location = 9) in vec4 own;    // its heading, the share of its reach at which it is, its tint

#ifdef CASTING
flat out float least;
#endif

void main() {
    float sine = sin(own.x), cosine = cos(own.x);
    mat3 turn = mat3(cosine, 0.0, -sine, 0.0, 1.0, 0.0, sine, 0.0, cosine);
    float left = 1.0 - smoothstep(0.86 * rest.w, rest.w, own.y), leafy = step(0.01, paint.a);
    // As a layer goes, its wood draws in and its cards shrink.
    vec3 kept = mix(vec3(left, 0.4 + 0.6 * left, left), vec3(1.0), leafy);
    vec3 point = root.xyz + turn * (rest.xyz * kept) * root.w, normal = turn * rest_normal;
    // A card faces the eye and not the screen, so that it stays put as the camera turns.
    vec3 to_eye = normalize(eye - point);
    vec3 right = normalize(vec3(to_eye.z, 0.0, -to_eye.x) + 1e-6);
    vec3 spread = right * card.x + cross(to_eye, right) * card.y;
    // Leaves on the far side of a crown are hidden, so they shrink to nothing and cost nothing.
    // A card with a short normal shows from every side.
    float shown = smoothstep(-0.42, -0.22, dot(normal, to_eye)) * left;
    // The coarsest layer swells to take the place of the rest.
    shown *= 1.0 + 0.09 * step(1.0, rest.w) * smoothstep(0.45, 0.65, own.y);
    // Leaves draw back from a camera that comes among them.
    shown *= smoothstep(1.0, 3.2, distance(eye, point));
    // Cards come forward a little, which hides the trunk within the crown.
    point += (spread + to_eye * min(0.3 * length(card.xy), 0.5)) * root.w * shown;
#ifdef CASTING
    // A conifer's needles are too dense to let any through.
    least = paint.a > 0.0 && paint.r > 0.62 * paint.g ? 0.83 : 0.3;
#else
    point += wind(point) * paint.a;
    normal = normalize(normalize(normal) + leafy * (0.5 * normalize(spread + 1e-6) + 0.3 * to_eye));
    vec3 sun = mix(0.8 * sunlight(normal), sun_on_leaves(normal, to_eye), leafy);
    float shaded_from_m = 0.5 + 1.3 * leafy * root.w;
    light_plant(tinted(paint.rgb, own.z), ambient(normal) * 1.15, sun, point, shaded_from_m);
#endif
    // All the corners of a card or a trunk must come to the same answer.
    float side_m = round(64.0 * length(card.xy)) / 45.0;
    vec3 middle = root.xyz + turn * rest.xyz * (root.w * step(0.01, side_m));
    uv = on_sheet(card.zw, (side_m > 0.0 ? side_m : 1.5) * root.w, middle);
    gl_Position = view_projection * vec4(point, 1.0);
}
