// One light for everything: the sun or the moon, the sky, what the ground throws back, and lamps.
// Light is summed linearly; squares and square roots stand in for sRGB's curve.
uniform sampler2DShadow sun_map;
uniform sampler2DShadow near_sun_map;
uniform sampler2D lamp_map;  // half the light on the ground; alpha is how high it reaches

const float LAMP_MAP_TOP_M = 255.0;

vec3 ambient(vec3 normal) {
    return mix(bounce_colour, sky_colour, normal.y * 0.5 + 0.5);
}

// The sun wraps a little way round a shape, which keeps it soft.
vec3 sunlight(vec3 normal) {
    return sun_colour * clamp(dot(normal, to_sun) * 0.85 + 0.15, 0.0, 1.0);
}

// 1 in the middle of a shadow map, and 0 at its edge.
float within_map(vec2 uv) {
    vec2 out_from_middle = abs(uv - 0.5);
    return clamp(6.0 - 12.2 * max(out_from_middle.x, out_from_middle.y), 0.0, 1.0);
}

vec3 on_sun_map(vec3 point, vec3 normal, float texel_m) {
    return (to_sun_map * vec4(point + (normal * 1.6 + to_sun * 1.2) * texel_m, 1.0)).xyz;
}

float softly(sampler2DShadow map, vec3 at, float texel) {
    vec3 a = vec3(0.9, 0.4, 0.0) * texel, b = vec3(-0.4, 0.9, 0.0) * texel;
    return 0.25 * (textureLod(map, at + a, 0.0) + textureLod(map, at - a, 0.0)
        + textureLod(map, at + b, 0.0) + textureLod(map, at - b, 0.0));
}

// From 0 in shadow to 1 in the open, and indoors. Without FINE it is one look-up.
float sun_reaching(vec3 point, vec3 normal) {
    vec3 at = on_sun_map(point, normal, sun_texels.x);
#ifdef FINE
    float open = mix(1.0, softly(sun_map, at, sun_texels.z), within_map(at.xy));
    at = on_sun_map(point, normal, sun_texels.y);
    at.xy = at.xy * near_sun_square.z + near_sun_square.xy;
    open = mix(open, softly(near_sun_map, at, sun_texels.w), within_map(at.xy));
    return mix(1.0, open, shadows);
#else
    return mix(1.0, textureLod(sun_map, at, 0.0), shadows * within_map(at.xy));
#endif
}

// From the lamps round about. It has no direction.
vec3 lamplight(vec3 point) {
    vec4 pool = textureLod(lamp_map, map_uv(point.xz), 0.0);
    return pool.rgb * (2.0 * night * clamp((pool.a * LAMP_MAP_TOP_M - point.y) / 7.0, 0.0, 1.0));
}

vec3 light_at(vec3 point, vec3 normal) {
    return ambient(normal) * 1.1 + sunlight(normal) * sun_reaching(point, normal)
        + lamplight(point);
}

// Highlights roll off towards white and do not clip.
vec3 to_screen(vec3 light) {
    vec3 over = max(light - 0.7, 0.0);
    return sqrt(min(light, 0.7) + over / (1.0 + 2.6 * over));
}

// The eye sees less colour by moonlight, which is what lets green grass turn blue.
vec3 faded(vec3 colour, float share) {
    return mix(colour, vec3(0.85, 1.0, 1.1) * dot(colour, vec3(0.3, 0.55, 0.15)), share);
}

vec3 faded(vec3 colour) {
    return faded(colour, moonlit);
}

vec3 lit(vec3 colour, vec3 light) {
    colour = faded(colour);
    return to_screen(colour * colour * light);
}

// `glow` is how much it shines by itself, after dusk or indoors.
vec3 lit(vec3 colour, vec3 light, float glow) {
    return mix(lit(colour, light), colour, glow * night);
}

// In a pool of lamplight the eye sees colour again, and less of the blue of the night.
vec3 lamplit(vec3 colour, vec3 light, vec3 lamps) {
    float pooled = min(1.6 * lamps.r, 1.0) * night;
    colour = faded(colour, moonlit * (1.0 - pooled));
    return to_screen(colour * colour * (light * (1.0 - 0.6 * pooled) + lamps));
}

float haze_at(vec3 point) {
    float far = max(distance(point, eye) - 20.0, 0.0) * haze_density;
    return far / (far + 1.0);
}

vec3 hazed(vec3 colour, float haze) {
    return mix(colour, haze_colour, haze);
}
