in vec2 offset;
flat in vec4 loss_and_hardness;
out vec4 pixel;

void main() {
    float inside = clamp((1.0 - dot(offset, offset)) * loss_and_hardness.w, 0.0, 1.0);
    pixel = vec4(1.0 - loss_and_hardness.rgb * inside * inside, 1.0);
}
