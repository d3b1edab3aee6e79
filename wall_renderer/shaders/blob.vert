// The soft patch under a body, where it hides the sky from the ground.
#include "view.glsl"
#include "on_ground.glsl"

layout(location = 0) in vec2 corner;
layout(location = 8) in vec4 middle;  // and its strength
layout(location = 9) in mat2x4 half_axes;

out vec3 offset_and_strength;

void main() {
    vec2 offset = corner * 2.0 - 1.0;
    offset_and_strength = vec3(offset, middle.w);
    gl_Position = projected_on_ground(middle.xyz + (half_axes * offset).xyz);
}
