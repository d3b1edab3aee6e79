// Grass and flowers. They sink into the ground with distance, so that none pops up.
#include "view.glsl"
#include "light.glsl"

layout(location = 0) in vec3 root;
layout(location = 2) in vec4 paint;
layout(location = 3) in vec4 card;

uniform sampler2D sun_map;
uniform float reach_m;

out vec4 colour;
out vec2 uv;

void main() {
    float grown = 1.0 - smoothstep(0.7 * reach_m, reach_m, distance(root, eye));
    vec3 spread = screen_right() * card.x + vec3(0.0, card.y, 0.0) + wind(root) * paint.a;
    vec3 up = vec3(0.0, 1.0, 0.0);
    float sun = textureLod(sun_map, sun_uv(root), 1.0).r;
    vec3 light = (ambient(up) + sunlight(up) * sun) * (0.85 + 0.7 * paint.a);
    colour = vec4(lit(paint.rgb, light), haze_at(root));
    uv = card.zw;
    gl_Position = view_projection * vec4(root + spread * grown, 1.0);
}
