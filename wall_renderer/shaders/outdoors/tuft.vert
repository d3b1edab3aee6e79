// Tufts fill a tile that repeats across the park. The maps say what each is, if it is anything.
#include "view.glsl"
#include "light.glsl"
#include "outdoors/plant.glsl"
#include "outdoors/ground.glsl"
#include "outdoors/turf.glsl"

layout(location = 0) in vec2 corner;
layout(location = 1) in vec3 tuft;  // x and z in the tile, and the distance at which it is gone
layout(location = 8) in vec4 tile;

uniform vec2 sprites;  // the numbers of grass and of the fern
uniform float flowering;  // the share of tufts that are flowers, where those are thickest
uniform float detail;

void main() {
    vec2 xz = tile.xy + tuft.xy;
    vec3 chance = fract(tuft.xyx * vec3(71.3, 57.7, 93.1)
        + tile.xyy * vec3(0.137, 0.291, 0.173) + tile.yxx * 0.077);
    vec3 root = vec3(xz.x, ground_height_m(xz) - 0.02, xz.y);
    vec4 ground = textureLod(ground_map, map_uv(xz), 0.0);
    vec4 meadow = textureLod(meadow_map, map_uv(xz), 0.0);
    ivec2 texel = ivec2(map_uv(xz) * vec2(textureSize(meadow_map, 0)));
    float flower = round(255.0 * texelFetch(meadow_map, texel, 0).b);

    float off_m = from_bare_m(ground), wild = smoothstep(0.15, 0.3, meadow.r);
    bool flowers = chance.x < flowering * meadow.g && off_m > 0.4;
    bool fern = !flowers && 1.0 - chance.x < 0.2 * meadow.a && off_m > 0.9;
    float sprite = flowers ? flower : fern ? sprites.y : sprites.x;
    float half_m = (flowers ? 0.27 : fern ? 0.52 : 0.1 + 0.2 * meadow.r) * (0.7 + 0.6 * chance.y);
    half_m *= wild * step(0.05, off_m) * min(0.6 + 0.25 * off_m, 1.0) * step(0.2, root.y);
    float left = 1.0 - smoothstep(0.7 * tuft.z, tuft.z, distance(root, eye) / detail);

    vec3 to_eye = normalize(eye - root);
    vec3 right = normalize(vec3(to_eye.z, 0.0, -to_eye.x) + 1e-6);
    vec3 lean = normalize(cross(to_eye, right) + UP) + 1.6 * wind(root)
        + right * (chance.z - 0.5) * 0.4;
    float tall = flowers ? 2.0 : 1.45;
    vec3 point = root
        + (right * corner.x * min(4.0 * left, 1.0) + lean * corner.y * tall * left) * half_m;

    // Blades are the colour of the turf at their roots, so that they grow out of it.
    ground.rgb = mix(ground.rgb, under_flowers(root).rgb, min(1.5 * meadow.g, 1.0));
    vec3 tips = fern ? LEAF * 1.15 : mix(ground.rgb * 1.16, LEAF_LIGHT * 1.1, 0.45 * chance.z);
    vec3 paint = flowers ? vec3(0.85 + 0.15 * corner.y) : mix(ground.rgb * 0.98, tips, corner.y);
    vec3 sun = mix(sun_on_turf(UP), sun_on_leaves(UP, to_eye), corner.y);
#ifndef FINE
    sun *= sun_reaching(root, UP);
#endif
    light_plant(paint, ambient(UP), sun, point, 0.1);
    vec2 within = vec2(0.5 + 0.5 * (chance.z < 0.5 ? corner.x : -corner.x), corner.y);
    uv = (vec2(mod(sprite, 4.0), floor(sprite / 4.0)) + 0.01 + 0.98 * within) / 4.0;
    uv = on_sheet(uv, half_m * tall * left, root);
    gl_Position = view_projection * vec4(point, 1.0);
}
