// What the vertex shaders of plants hand to plant.frag.
out vec2 uv;
out vec3 in_sun;
flat out vec4 veil;  // what the haze adds, and how much the picture's own colours fade
#ifdef FINE
out vec3 in_shade;
out vec3 shaded_at;
#endif

const vec3 UP = vec3(0.0, 1.0, 0.0);

// Where to read the sheet, for a picture that is `side_m` across and stands at `middle`.
vec2 on_sheet(vec2 at, float side_m, vec3 middle) {
#ifdef STACKED
    const float PICTURE_PX = 256.0;
    float ahead_m = (view_projection * vec4(middle, 1.0)).w;
    float shrink = clamp(PICTURE_PX * ahead_m / max(side_m * pixels_per_rad, 1e-3), 1.0, 128.0);
    float scale = exp2(-round(log2(shrink)));
    return at * vec2(scale, 0.5 * scale) + vec2(0.0, 1.0 - scale);
#else
    return at;
#endif
}

// Without FINE, a plant takes no shadow but what `sun` already has.
void light_plant(vec3 paint, vec3 sky, vec3 sun, vec3 point, float shaded_from_m) {
    vec3 lamps = 0.8 * lamplight(point);
    float haze = haze_at(point);
    in_sun = lamplit(paint, sky + sun, lamps) * (1.0 - haze);
    veil = vec4(haze_colour * haze, 0.0);
#ifdef FINE
    in_shade = lamplit(paint, sky + 0.25 * sun, lamps) * (1.0 - haze);
    shaded_at = point + to_sun * shaded_from_m;
#endif
}

// No two trees are quite the same colour.
vec3 tinted(vec3 paint, float tint) {
    return paint * (1.0 + (tint - 0.5) * vec3(0.3, 0.3, 0.0));
}

// Some sun comes through every leaf, and more when the sun is behind it.
vec3 sun_on_leaves(vec3 normal, vec3 to_eye) {
    float behind = max(-dot(to_eye, to_sun), 0.0);
    return sunlight(normal) * 0.95 + sun_colour * (0.12 + 0.2 * behind * behind);
}
