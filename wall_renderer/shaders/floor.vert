// The least that a shader can do: the wall's benchmark compares the park with it.
layout(location = 0) in vec2 point;

centroid out vec3 colour;

void main() {
    colour = vec3(0.5 + 0.5 * point, 0.5);
    gl_Position = vec4(point, 0.0, 1.0);
}
