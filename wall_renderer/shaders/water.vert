#include "view.glsl"

layout(location = 0) in vec3 corner;

out vec3 position;
out vec3 on_screen;

void main() {
    position = corner;
    gl_Position = view_projection * vec4(corner, 1.0);
    on_screen = gl_Position.xyw;
}
