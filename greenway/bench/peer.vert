// Panda3D's figures: sky, ground and sun by the vertex, which is less than the wall works out.
uniform mat4 p3d_ModelViewProjectionMatrix;
uniform mat3 p3d_NormalMatrix;
uniform vec3 sun, sky, bounce;
uniform vec3 to_sun, up;  // as the camera sees them

in vec4 p3d_Vertex;
in vec3 p3d_Normal;
in vec4 p3d_Color;
out vec4 colour;

#ifdef SKINNED
uniform mat4 p3d_TransformTable[71];
in vec4 transform_weight;
in uvec4 transform_index;
#endif

void main() {
    vec4 position = p3d_Vertex;
    vec3 normal = p3d_Normal;
#ifdef SKINNED
    mat4 skin = p3d_TransformTable[transform_index.x] * transform_weight.x
        + p3d_TransformTable[transform_index.y] * transform_weight.y
        + p3d_TransformTable[transform_index.z] * transform_weight.z
        + p3d_TransformTable[transform_index.w] * transform_weight.w;
    position = skin * position;
    normal = mat3(skin) * normal;
#endif
    normal = normalize(p3d_NormalMatrix * normal);
    vec3 light = mix(bounce, sky, dot(normal, up) * 0.5 + 0.5) + sun * max(dot(normal, to_sun), 0.0);
    colour = vec4(p3d_Color.rgb * sqrt(light), 1.0);
    gl_Position = p3d_ModelViewProjectionMatrix * position;
}
