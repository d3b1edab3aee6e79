uniform sampler2D sky_map;

in vec2 uv;
in vec3 clear;
in vec3 bright;
in vec3 dull;
flat in vec2 weather;
out vec4 pixel;

void main() {
    vec4 cloud = textureLod(sky_map, uv, 0.0);
    vec3 colour = mix(clear, bright, cloud.a * weather.x);
    pixel = vec4(mix(colour, mix(dull, bright, mix(cloud.g, cloud.b, weather.y)), cloud.r), 1.0);
}
