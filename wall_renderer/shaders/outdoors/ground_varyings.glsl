const float GRAIN_TILE_M = 6.0;

// With multisampling, a value that is not `centroid` runs wild beside a sliver of far ground.
centroid VARYING vec3 bare;
#if defined(NEAR) || defined(MIDDLE)
VARYING vec3 seen_from_sun;
VARYING float shaded;  // the share of its green that a shadow takes
flat VARYING vec3 shadow_tint;  // and of each colour, by comparison
#endif
#if defined(FINE)
VARYING vec3 position;
centroid VARYING vec4 green;
centroid VARYING vec2 flowers_and_rock;  // their share, and how level it is
centroid VARYING vec3 from_sky;
centroid VARYING vec3 from_sun;
#elif defined(NEAR)
VARYING vec4 grain_and_edge;  // u and v, metres from bare ground, and how sharp its edge is
VARYING vec3 turf;
#else
centroid VARYING vec3 uv_and_haze;
centroid VARYING vec3 light;
flat VARYING vec4 air;  // the haze's colour, and how much colours fade
flat VARYING vec2 lamps;  // what scales their map, and its last texel
#endif
