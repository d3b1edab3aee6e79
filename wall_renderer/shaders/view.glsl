// Filled by drawing/view.py.
layout(std140) uniform View {
    mat4 view_projection;
    vec3 eye;
    float time_s;
    vec3 to_sun;
    vec4 map_square;  // least x, least z, 1 / side
};

const float TAU = 6.2831853;

vec2 map_uv(vec2 xz) {
    return (xz - map_square.xy) * map_square.z;
}

// Where the sun's ray through a point meets the water level. Baked shadows are stored by this.
vec2 sun_uv(vec3 point) {
    return map_uv(point.xz - to_sun.xz * (point.y / to_sun.y));
}
