#if defined(FINE) || defined(RIGID)
#define BY_PIXEL
#endif

// What multiplies a surface's colour, and the shine that is added to it.
void light_figure(vec3 position, vec3 outward, float gloss, out vec3 light, out vec3 shine) {
    float nearness = inversesqrt(dot(eye - position, eye - position));
    vec3 to_eye = (eye - position) * nearness;
    float sun = sun_reaching(position, outward);
#ifdef RIGID
    // Lit as the buildings round it are.
    light = ambient(outward) + sunlight(outward) * sun * 0.9 + lamplight(position);
    shine = vec3(0.0);
#else
    float facing = max(dot(outward, to_eye), 0.0);
    float edge = (1.0 - facing) * (1.0 - facing) * (1.0 - facing);
    // A warm lamp at the camera keeps faces readable against the sun, and near ones at night.
    float fill = facing * mix(1.0, clamp(12.0 * nearness, 0.45, 1.2), night);
    light = ambient(outward) * 0.8 + sunlight(outward) * mix(0.15, 0.85, sun)
        + lamplight(position) * 0.6 + vec3(0.22, 0.19, 0.14) * fill
        + (0.15 + 0.4 * sky_colour) * edge;
    shine = sky_colour * edge * (0.1 + 0.4 * gloss);
#endif
#if defined(FINE) || !defined(RIGID)
    // Schlick's stand-in for a power.
    float mirrored = max(dot(outward, normalize(to_eye + to_sun)), 0.0);
    float glint = mirrored / mix(12.0 + 110.0 * gloss, 1.0, mirrored);
    shine += sun_colour * (glint * glint * sun * gloss);
#endif
}

vec3 shaded(vec3 colour, vec3 light, vec3 shine, vec3 position) {
    return hazed(to_screen(colour * colour * light + shine), haze_at(position));
}
