uniform sampler2D sun_map;
uniform float gloss;

// What multiplies a surface's colour, and the shine that is added to it.
void light_figure(vec3 position, vec3 outward, out vec3 light, out vec3 shine) {
    vec3 to_eye = normalize(eye - position);
    float sun = mix(0.2, 1.0, textureLod(sun_map, sun_uv(position), 1.0).r);
    float facing = max(dot(outward, to_eye), 0.0);
    float edge = (1.0 - facing) * (1.0 - facing) * (1.0 - facing);
    // A warm lamp at the camera keeps faces readable with the sun behind them.
    light = ambient(outward) * 0.75 + sunlight(outward) * sun * 0.85
        + vec3(0.22, 0.19, 0.14) * facing + 0.35 * edge;
    float glint = pow(max(dot(outward, normalize(to_eye + to_sun)), 0.0), 12.0 + 110.0 * gloss);
    shine = SUNLIGHT * glint * sun * gloss * 0.8 + SKYLIGHT * edge * (0.1 + 0.4 * gloss);
}
