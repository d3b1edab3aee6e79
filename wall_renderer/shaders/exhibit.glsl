// What exhibit.vert hands to exhibit.frag.
#ifndef PASSED
#define PASSED out
#endif

PASSED vec2 uv;
#ifndef CASTING
centroid PASSED vec2 map_uv_baked;  // Charts have no margins, so it must not stray off its triangle.
centroid PASSED vec4 colour;  // alpha is how much it glows now
centroid PASSED vec2 facing;  // the sky, and the sun
centroid PASSED vec4 unbaked;  // lamplight, and the haze
#ifdef OUTDOORS
PASSED vec3 position;
PASSED vec3 normal;
#endif
#endif
