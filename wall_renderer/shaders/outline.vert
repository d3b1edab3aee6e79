// A convex shape on the screen, as a fan from its first corner.
uniform vec3 corners[12];

void main() {
    gl_Position = vec4(corners[gl_VertexID], 1.0);
}
