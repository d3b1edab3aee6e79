layout(location = 0) in vec2 corner;

uniform vec4 rectangle;  // left, top, width and height, as shares of the wall

out vec2 uv;

void main() {
    uv = corner;
    gl_Position = vec4(((rectangle.xy + corner * rectangle.zw) * 2.0 - 1.0) * vec2(1, -1), 0, 1);
}
