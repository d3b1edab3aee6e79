// A door that is not drawn live: a plain glow, or with KEPT, a picture.
#include "view.glsl"
#include "light.glsl"

layout(location = 0) in vec2 corner;
layout(location = 8) in vec4 bottom_left;  // w is its height
layout(location = 9) in vec4 across;
layout(location = 10) in vec4 glow;

uniform mat4 to_picture;
uniform vec2 behind_m;  // how far behind the door what the picture shows begins and ends

flat out vec3 colour;
out vec4 ray;  // from the eye; w is how high above the sill it meets the door
out vec3 at_door;  // on the picture, as x, y and w
out vec3 along_ray;
flat out vec3 along_inward;
flat out vec4 beyond;  // x and z of the way in, then `behind_m`

void main() {
    vec3 point = bottom_left.xyz + across.xyz * corner.x + vec3(0.0, bottom_left.w * corner.y, 0.0);
    vec3 inward = normalize(vec3(across.z, 0.0, -across.x));
    colour = hazed(glow.rgb, haze_at(point));
    ray = vec4(point - eye, bottom_left.w * corner.y);
    at_door = (to_picture * vec4(point, 1.0)).xyw;
    along_ray = (to_picture * vec4(ray.xyz, 0.0)).xyw;
    along_inward = (to_picture * vec4(inward, 0.0)).xyw;
    beyond = vec4(inward.xz, behind_m);
    gl_Position = view_projection * vec4(point, 1.0);
}
