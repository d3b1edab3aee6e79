in vec2 uv;
out vec4 pixel;

void main() {
    vec3 sweep = mix(mix(CREAM, STONE, 0.45), mix(HAZE, SKY_LOW, 0.3), smoothstep(0.1, 0.9, uv.y));
    pixel = vec4(sweep * (1.0 - 0.2 * dot(uv - 0.5, uv - 0.5)), 1.0);
}
