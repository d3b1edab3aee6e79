// Clouds' shadows drift over the distance, and thin out before they reach the rider.
float between_clouds(vec3 point) {
    vec2 at = point.xz / 420.0 + time_s / 120.0;
    float cloud = wave(at.x + 0.22 * wave(at.y * 2.0)) + wave(at.y + 0.22 * wave(at.x * 2.0 + 0.3));
    float far = smoothstep(130.0, 320.0, distance(point, eye));
    return 1.0 - 0.7 * smoothstep(0.45, 0.95, cloud) * far;
}
