uniform sampler2D sky_map;
uniform sampler2D ripple_map;

in vec2 from_middle;
in vec2 uv;
flat in vec4 colour;  // and how bright it is
flat in float moon;
out vec4 pixel;

const float RADIUS = 0.17;

void main() {
    float away = length(from_middle), rest = max(1.0 - away, 0.0);
    float disc = 1.0 - smoothstep(-1.0, 1.0, (away - RADIUS) / mix(0.02, 0.005, moon));
    float seas = smoothstep(0.4, 0.7, textureLod(ripple_map, from_middle * 0.6 + 0.3, 2.0).r);
    vec3 face = mix(mix(colour.rgb, vec3(1.0), 0.6),
        colour.rgb - vec3(0.16, 0.14, 0.08) * seas, moon);
    float cloud = textureLod(sky_map, uv, 0.0).r;
    float halo = rest * rest * rest * mix(1.3, 0.45, moon) * (1.0 - 0.4 * cloud);
    disc *= 1.0 - 0.85 * cloud;
    pixel = mix(vec4(colour.rgb, 1.0) * halo, vec4(face, 1.0), disc) * colour.a;
}
