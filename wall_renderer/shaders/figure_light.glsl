// The colour on the screen of a point of a figure.
vec3 lit_figure(vec3 colour, vec3 position, vec3 outward, float gloss) {
    float nearness = inversesqrt(dot(eye - position, eye - position));
    vec3 to_eye = (eye - position) * nearness;
    float sun = sun_reaching(position, outward);
    float facing = max(dot(outward, to_eye), 0.0);
    float edge = (1.0 - facing) * (1.0 - facing) * (1.0 - facing);
    // A warm lamp at the camera keeps faces readable against the sun, and near ones at night.
    float fill = facing * mix(1.0, clamp(12.0 * nearness, 0.45, 1.2), night);
    vec3 lamps = lamplight(position);
    // Lamps take away the blue of a night outdoors, as in `lamplit`.
    float pooled = min(1.6 * lamps.r, 1.0) * min(2.0 * moonlit, 1.0);
    vec3 open_air = ambient(outward) * 0.8 + sunlight(outward) * mix(0.15, 0.85, sun);
    vec3 light = open_air * (1.0 - 0.6 * pooled) + lamps * mix(0.6, 0.75, pooled)
        + vec3(0.22, 0.19, 0.14) * fill
        + (0.15 + 0.4 * sky_colour) * edge;
    // Schlick's stand-in for a power.
    float mirrored = max(dot(outward, normalize(to_eye + to_sun)), 0.0);
    float glint = mirrored / mix(12.0 + 110.0 * gloss, 1.0, mirrored);
    vec3 shine = sun_colour * (glint * glint * sun * gloss)
        + sky_colour * edge * (0.1 + 0.4 * gloss);
    return hazed(to_screen(colour * colour * light + shine), haze_at(position));
}
