uniform sampler2D shadow_map;

in vec4 uv_and_corner;
in vec4 loss_and_blur;
flat in float share;
out vec4 pixel;

float covered(vec2 offset) {
    vec2 within = clamp(uv_and_corner.xy + offset * loss_and_blur.w, 0.01, 0.99);
    return textureLod(shadow_map, (uv_and_corner.zw + within) * share, 0.0).r;
}

void main() {
    float shade = 0.5 * (covered(vec2(1.0, 0.4)) + covered(vec2(-1.0, -0.4)));
    pixel = vec4(1.0 - shade * loss_and_blur.rgb, 1.0);
}
