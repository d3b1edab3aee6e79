uniform sampler2D ground_map;
uniform sampler2D meadow_map;

// From the edge of a path or a beach, and negative on it.
float from_bare_m(vec4 ground) {
    const float BARE_SPAN_M = 5.0;
    return (ground.a - 0.5) * BARE_SPAN_M;
}

// The map gives a drift of flowers their colour. Close by, where they are drawn, it is green.
vec4 under_flowers(vec3 point) {
    float share = textureLod(meadow_map, map_uv(point.xz), 0.0).g;
    float near = 1.0 - smoothstep(14.0, 34.0, distance(point, eye));
    return vec4(mix(GRASS, GRASS_LUSH, 0.6), min(1.5 * share, 1.0) * near);
}

// Slopes are lit more strongly than they would be, so that gentle hills show their shape.
// A low sun lights the upright blades of grass more than it would a level floor.
vec3 sun_on_turf(vec3 normal) {
    vec3 steeper = normalize(normal * vec3(1.7, 1.0, 1.7) + vec3(to_sun.x, 0.0, to_sun.z) * 0.2);
    return sunlight(steeper) * 0.85;
}
