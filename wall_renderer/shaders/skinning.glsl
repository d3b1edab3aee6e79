layout(location = 0) in vec3 rest_position;
layout(location = 3) in vec4 joints;  // the strongest first
layout(location = 4) in vec4 weights;

uniform sampler2D joint_map;  // a row for each figure, three texels for each joint's matrix
uniform float joint_row;

mat3x4 joint_matrix(float joint) {
    ivec2 at = ivec2(joint * 3.0, joint_row);
    return mat3x4(
        texelFetch(joint_map, at, 0),
        texelFetch(joint_map, at + ivec2(1, 0), 0),
        texelFetch(joint_map, at + ivec2(2, 0), 0)
    );
}

// Multiply a row vector by it.
mat3x4 skin_matrix() {
    return joint_matrix(joints.x) * weights.x + joint_matrix(joints.y) * weights.y
        + joint_matrix(joints.z) * weights.z + joint_matrix(joints.w) * weights.w;
}
