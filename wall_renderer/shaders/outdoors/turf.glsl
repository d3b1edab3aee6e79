uniform sampler2D height_map;
uniform vec2 level;  // the finest level's least x and z, and its cell

// As `Grid.at` has it.
float ground_height_m(vec2 xz) {
    vec2 at = clamp((xz - level.x) / level.y, 0.0, float(textureSize(height_map, 0).x) - 1.001);
    ivec2 node = ivec2(at);
    at -= vec2(node);
    float least = texelFetch(height_map, node, 0).r;
    float third = texelFetch(height_map, node + (at.x > at.y ? ivec2(1, 0) : ivec2(0, 1)), 0).r;
    float greatest = texelFetch(height_map, node + 1, 0).r;
    return least + max(at.x, at.y) * (third - least) + min(at.x, at.y) * (greatest - third);
}
