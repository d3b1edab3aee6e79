uniform vec3 fill;

out vec4 pixel;

void main() {
    pixel = vec4(fill, 1.0);
}
