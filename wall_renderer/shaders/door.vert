// A door that is not drawn live.
#include "view.glsl"

layout(location = 0) in vec2 corner;
layout(location = 8) in vec4 bottom_left;  // w is its height
layout(location = 9) in vec4 across;
layout(location = 10) in vec4 glow;

out vec3 position;
flat out vec3 inward;
out vec4 colour;

void main() {
    position = bottom_left.xyz + across.xyz * corner.x + vec3(0.0, bottom_left.w * corner.y, 0.0);
    inward = normalize(vec3(across.z, 0.0, -across.x));
    colour = glow;
    gl_Position = view_projection * vec4(position, 1.0);
}
