// The square that holds a body's silhouette, thrown along the sun's rays onto the ground.
#include "view.glsl"

layout(location = 0) in vec2 corner;

uniform mat4 from_sun;
uniform vec3 foot;
uniform vec3 ground_normal;

out vec2 uv;
out vec3 position;

void main() {
    vec3 in_air = (from_sun * vec4(corner * 2.0 - 1.0, 0.0, 1.0)).xyz;
    float drop = dot(in_air - foot, ground_normal) / max(dot(to_sun, ground_normal), 0.2);
    position = in_air - to_sun * drop;
    uv = corner;
    // Drawn nearer than it lies, so that uneven ground does not swallow it.
    gl_Position = view_projection * vec4(mix(position, eye, 0.06), 1.0);
}
