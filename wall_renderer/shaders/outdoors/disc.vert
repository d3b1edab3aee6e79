// The sun or the moon, and the glow round it.
#include "view.glsl"
#include "outdoors/sky.glsl"

layout(location = 0) in vec2 corner;

out vec2 from_middle;
out vec2 uv;
flat out vec4 colour;
flat out float moon;

void main() {
    vec3 ray = normalize(round_about(to_disc.xyz, corner * 0.17));
    // Turns are counted from its middle, so that they never wrap within it.
    float aside = atan(ray.x * to_disc.z - ray.z * to_disc.x, dot(ray.xz, to_disc.xz));
    uv = cloud_uv((atan(to_disc.x, to_disc.z) + aside) / TAU, asin(ray.y));
    from_middle = corner;
    colour = vec4(disc_colour, to_disc.w);
    moon = is_moon;
    gl_Position = in_the_sky(ray, 1.0);
}
