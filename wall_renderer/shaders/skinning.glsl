layout(location = 0) in vec3 rest_position;
layout(location = 1) in vec4 surface;  // its normal, from 0 to 1, and its gloss
layout(location = 2) in vec4 vertex_colour;
layout(location = 3) in vec4 influences;  // each a joint plus half its weight, the strongest first
layout(location = 4) in vec2 vertex_uv;
// Its first texel, the texels from one joint to the next, its opacity, and 1 if it is two-sided.
layout(location = 8) in vec4 body;

uniform samplerBuffer joint_map;  // three texels for each matrix

// Multiply a row vector by it.
mat3x4 joint_matrix(float influence) {
    int at = int(body.x) + int(influence) * int(body.y);
    return mat3x4(
        texelFetch(joint_map, at), texelFetch(joint_map, at + 1), texelFetch(joint_map, at + 2)
    );
}

// Most vertices follow one joint. A CPU runs both sides of an `if`, but it does leave a loop.
mat3x4 skin_matrix() {
    mat3x4 skin = mat3x4(0.0);
    vec4 left = influences;
    do {
        skin += joint_matrix(left.x) * (2.0 * fract(left.x));
        left = vec4(left.yzw, 0.0);
    } while (fract(left.x) > 0.0);
    return skin;
}

// The back of a two-sided surface has the opposite normal.
vec3 seen_normal(mat3x4 skin, vec3 to_eye) {
    vec3 normal = normalize(vec4(surface.xyz - 0.5, 0.0) * skin + 1e-9);
    return body.w * dot(normal, to_eye) < 0.0 ? -normal : normal;
}
