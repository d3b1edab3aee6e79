// One light for everything: a warm sun, a cool sky, and what the ground throws back.
// Light is summed linearly; squares and square roots stand in for sRGB's curve.
const vec3 SUNLIGHT = vec3(1.0, 0.78, 0.44);
const vec3 SKYLIGHT = vec3(0.44, 0.52, 0.78);
const vec3 BOUNCE = vec3(0.52, 0.45, 0.36);

vec3 ambient(vec3 normal) {
    return mix(BOUNCE, SKYLIGHT, normal.y * 0.5 + 0.5);
}

// The sun wraps a little way round a shape, which keeps it soft.
vec3 sunlight(vec3 normal) {
    return SUNLIGHT * clamp(dot(normal, to_sun) * 0.85 + 0.15, 0.0, 1.0);
}

// Highlights roll off towards white and do not clip.
vec3 to_screen(vec3 light) {
    vec3 over = max(light - 0.7, 0.0);
    return sqrt(min(light, 0.7) + over / (1.0 + 2.6 * over));
}

vec3 lit(vec3 colour, vec3 light) {
    return to_screen(colour * colour * light);
}

float haze_at(vec3 point) {
    float far = max(distance(point, eye) - 20.0, 0.0);
    return far / (far + 750.0);
}

vec3 hazed(vec3 colour, float haze) {
    return mix(colour, mix(HAZE, SKY_LOW, 0.45), haze);
}

// What to multiply the colour of open ground by: a straight line is near enough, and cheaper.
vec3 ground_light(float sun) {
    return mix(sqrt(SKYLIGHT), sqrt(SKYLIGHT + SUNLIGHT), sun);
}
