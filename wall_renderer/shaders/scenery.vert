// Trees and buildings, lit at their vertices. With CARDS, leaves that face the camera.
#include "view.glsl"
#include "light.glsl"

layout(location = 0) in vec3 rest_position;
layout(location = 1) in vec3 rest_normal;
layout(location = 2) in vec4 paint;  // alpha is how much the wind moves it
layout(location = 3) in vec4 card;   // metres right and up, then u and v
layout(location = 8) in vec4 placement;  // x, y, z and size
layout(location = 9) in vec4 rotation;

out vec4 colour;  // alpha is the haze
out vec2 uv;

vec3 rotated(vec3 v) {
    return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

void main() {
    vec3 position = placement.xyz + rotated(rest_position) * placement.w;
    vec3 normal = rotated(rest_normal);
    position += wind(position) * paint.a;
#ifdef CARDS
    vec3 spread = screen_right() * card.x + screen_up() * card.y;
    // Leaves on the far side of a crown are hidden, so they shrink to nothing and cost nothing.
    // A card with a short normal shows from every side.
    float facing = dot(normal, normalize(eye - position));
    position += spread * placement.w * smoothstep(-0.5, -0.25, facing);
    normal = normalize(normalize(normal) + 0.4 * normalize(spread));
    // No two trees are quite the same colour, and some sun comes through every leaf.
    float own = fract(placement.w * 37.0) - 0.5;
    vec3 light = (ambient(normal) * 1.1 + sunlight(normal) + SUNLIGHT * 0.22)
        * (1.0 + own * vec3(0.3, 0.12, 0.0));
#else
    vec3 light = ambient(normal) * 1.1 + sunlight(normal);
#endif
    colour = vec4(lit(paint.rgb, light), haze_at(position));
    uv = card.zw;
    gl_Position = view_projection * vec4(position, 1.0);
}
