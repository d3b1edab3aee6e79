const float SKY_TOP_RAD = 0.98;

// How much of the sun's glow lies in a direction. A low sun's spreads along the horizon.
float glow_towards(vec3 ray) {
    float along = dot(ray, to_low_sun.xyz);
    float band = (0.5 + 0.5 * along) / (1.0 + 22.0 * ray.y * ray.y);
    return 0.45 / (16.0 - 15.0 * along) * (1.0 - night) + 0.85 * to_low_sun.w * band * band;
}

vec2 cloud_uv(float turns, float height_rad) {
    return vec2(turns + time_s / 3600.0, clamp(height_rad / SKY_TOP_RAD, 0.002, 0.998));
}

vec3 round_about(vec3 ray, vec2 offset) {
    vec3 right = normalize(vec3(-ray.z, 0.0, ray.x));
    return ray + right * offset.x + cross(right, ray) * offset.y;
}

// As far away as anything can be, or a step nearer.
vec4 in_the_sky(vec3 ray, float steps) {
    return (view_projection * vec4(ray, 0.0)).xyww * vec4(1.0, 1.0, 0.999999 - 1e-6 * steps, 1.0);
}
