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

vec3 screen_right() {
    return normalize(vec3(view_projection[0].x, view_projection[1].x, view_projection[2].x));
}

vec3 screen_up() {
    return normalize(vec3(view_projection[0].y, view_projection[1].y, view_projection[2].y));
}

// From -1 to 1 and back once for each whole number: a sine wave, but cheaper.
float wave(float turns) {
    return smoothstep(0.0, 1.0, abs(fract(turns) * 2.0 - 1.0)) * 2.0 - 1.0;
}

vec3 wind(vec3 point) {
    return vec3(0.1, 0.01, 0.07) * wave(time_s * 0.35 + dot(point, vec3(0.13, 0.1, 0.17)));
}
