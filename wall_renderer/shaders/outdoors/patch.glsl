// One square patch of one level of the land. Far out, it melts into the next level.
layout(location = 0) in vec2 node_in_patch;
layout(location = 8) in vec4 first_node;

uniform sampler2D height_map;
uniform vec3 level;  // its nodes before the park's corner, its cell, and how far it reaches
uniform vec3 focus;  // x and z; then the park's least x and z

vec2 node_xz(vec2 node) {
    return focus.z + (node - level.x) * level.y;
}

vec2 unpacked(float slope) {
    float x = floor(slope / 4096.0);
    return (vec2(x, slope - 4096.0 * x) - 2048.0) / 2047.0;
}

void find_ground(out vec3 point, out vec3 normal) {
    vec2 node = first_node.xy + node_in_patch;
    float melted = clamp(distance(node_xz(node), focus.xy) / level.z * 5.2 - 4.15, 0.0, 1.0);
    // Where it may meet a coarser patch, it has only that one's corners, or pixels slip through.
    if (melted == 1.0 && any(equal(mod(node, 8.0), vec2(0.0)))) node -= mod(node, 2.0);
    vec4 stored = texelFetch(height_map, ivec2(node), 0);
    vec2 xz = node_xz(node);
    vec2 tilt = mix(unpacked(stored.z), unpacked(stored.w), melted);
    point = vec3(xz.x, mix(stored.x, stored.y, melted), xz.y);
    normal = vec3(tilt.x, sqrt(max(1.0 - dot(tilt, tilt), 0.0)), tilt.y);
}
