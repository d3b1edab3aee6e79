// Filled by drawing/view.py.
layout(std140) uniform View {
    mat4 view_projection;
    vec3 eye;
    float time_s;
    vec3 view_right;
    float pixels_per_rad;
    vec3 view_up;

    // The light. Its colours are linear, and the haze's is sRGB.
    vec3 to_sun;  // or to the moon, or to a room's key light
    float night;  // from 0 by day to 1 after dusk and indoors: how much things glow
    vec3 sun_colour;
    float moonlit;  // how much colours fade
    vec3 sky_colour;
    float shadows;  // how much of `sun_map` counts
    vec3 bounce_colour;
    vec3 haze_colour;
    float haze_density;

    vec4 map_square;  // what the ground's maps cover: least x, least z, 1 / side
    mat4 to_sun_map;
    vec4 near_sun_square;  // from there to `near_sun_map`: add xy after scaling by z
    vec4 sun_texels;  // the side of one in metres, wide and near; then as shares of their maps

    // The sky, in sRGB.
    vec3 sky_top;
    vec3 sky_middle;
    vec3 sun_glow;
    vec3 cloud_light;
    vec3 cloud_shade;
    vec3 disc_colour;  // of the sun or the moon
    float is_moon;
    vec4 to_disc;  // and how bright it is
    vec4 to_low_sun;  // where the sun is, even if it has set; and how low it is, from 0 to 1
};

const float TAU = 6.2831853;

vec2 map_uv(vec2 xz) {
    return (xz - map_square.xy) * map_square.z;
}

vec3 screen_right() {
    return view_right;
}

vec3 screen_up() {
    return view_up;
}

// Where a point lands on the screen. What is very far is drawn nearer, so that it is never cut off.
vec4 projected_from_afar(vec3 point) {
    float beyond = max(distance(point, eye) / 1800.0, 1.0);
    return view_projection * vec4(mix(eye, point, (1.5 - 0.5 / beyond) / beyond), 1.0);
}

// From -1 to 1 and back once for each whole number: a sine wave, but cheaper.
float wave(float turns) {
    return smoothstep(0.0, 1.0, abs(fract(turns) * 2.0 - 1.0)) * 2.0 - 1.0;
}

vec3 wind(vec3 point) {
    return vec3(0.1, 0.01, 0.07) * wave(time_s * 0.35 + dot(point, vec3(0.13, 0.1, 0.17)));
}
