// A soft oval on the ground, where a body hides the sky or the sun.
#include "view.glsl"
#include "light.glsl"
#include "on_ground.glsl"

const vec3 SKY_LOSS = vec3(0.36, 0.34, 0.27);

layout(location = 0) in vec2 corner;
layout(location = 8) in vec4 middle;  // and its strength
layout(location = 9) in mat2x4 half_axes;  // the first ends in 1 if it is the sun that is hidden

out vec2 offset;
flat out vec4 loss_and_hardness;

void main() {
    offset = corner * 2.0 - 1.0;
    float of_sun = half_axes[0].w;
    vec3 loss = mix(SKY_LOSS, sun_loss(middle.xyz), of_sun) * middle.w;
    loss_and_hardness = vec4(loss, 1.0 + 0.5 * of_sun);
    gl_Position = projected_on_ground(middle.xyz + (half_axes * offset).xyz);
}
