// A shadow is drawn nearer than it lies, so that uneven ground does not swallow it.
vec4 projected_on_ground(vec3 point) {
    float lift_m = 0.04 + 0.002 * distance(point, eye);
    float nearer = min(lift_m / max(abs(eye.y - point.y), 0.01), 0.08);
    return view_projection * vec4(mix(point, eye, nearer), 1.0);
}
