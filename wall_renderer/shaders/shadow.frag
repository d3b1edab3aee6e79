#include "view.glsl"
#include "light.glsl"

uniform sampler2D shadow_map;
uniform sampler2D sun_map;
uniform float radius_m;
uniform vec3 foot;
uniform vec3 tile;  // column, row, and the share of the texture's side that one takes

in vec2 uv;
in vec3 position;
out vec4 pixel;

float covered(vec2 offset) {
    return textureLod(shadow_map, (tile.xy + clamp(uv + offset, 0.01, 0.99)) * tile.z, 0.0).r;
}

void main() {
    float from_foot = distance(position, foot) / radius_m;
    float blur = 0.003 + 0.003 * from_foot;
    float shade = 0.5 * (covered(vec2(blur, 0.4 * blur)) + covered(vec2(-blur, -0.4 * blur)));
#ifdef FINE
    shade += 0.5 * (covered(vec2(-0.4 * blur, blur)) + covered(vec2(0.4 * blur, -blur)));
    shade *= 0.5;
#endif
    // Ground that a tree shades already has no more sun to lose.
    shade *= textureLod(sun_map, sun_uv(position), 0.0).r;
    vec3 in_shade = ground_light(0.0) / ground_light(0.7);
    vec2 border = min(uv, 1.0 - uv);
    float contact = (1.0 - smoothstep(0.0, 0.5, from_foot))
        * smoothstep(0.0, 0.1, min(border.x, border.y));
    pixel = vec4(mix(vec3(1.0), in_shade, shade) * (1.0 - 0.2 * contact), 1.0);
}
