// A shadow is drawn nearer than it lies, so that uneven ground does not swallow it.
vec4 projected_on_ground(vec3 point) {
    float lift_m = 0.04 + 0.002 * distance(point, eye);
    float nearer = min(lift_m / max(abs(eye.y - point.y), 0.01), 0.08);
    return view_projection * vec4(mix(point, eye, nearer), 1.0);
}

// The share of its colour that ground loses in a body's shadow. Under a tree it has no sun to
// lose. Lamps have no direction, so some of their light is taken to come from the sun's.
vec3 sun_loss(vec3 point) {
    vec3 up = vec3(0.0, 1.0, 0.0), lamps = lamplight(point);
    vec3 others = sky_colour * 1.1 + lamps * 0.55;
    vec3 sun = sunlight(up) * sun_reaching(point, up) + lamps * 0.45;
    return (1.0 - sqrt(others / (others + sun + 1e-4))) * (1.0 - haze_at(point));
}
