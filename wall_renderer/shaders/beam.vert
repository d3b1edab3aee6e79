// An operator's ray: a shaft of light that faces the eye or, with MARK, rings where it lands.
#include "view.glsl"

layout(location = 0) in vec2 corner;

uniform vec3 spot;
uniform vec3 axis;  // up the shaft, or the ground's normal
uniform float length_m;
uniform float pixel_rad;

out vec3 place;  // across, from -1 to 1, times the half width; along, in metres; the half width

void main() {
    vec2 offset = corner * 2.0 - 1.0;
#ifdef MARK
    float away_m = distance(eye, spot);
    vec3 across = normalize(cross(axis, vec3(0.0, 0.0, 1.0)));
    float radius_m = max(1.3, 16.0 * pixel_rad * away_m);
    vec3 point = spot + 0.03 * axis + radius_m * (across * offset.x + cross(across, axis) * offset.y);
    // Drawn nearer along the line of sight, so that grass and bumps do not hide it.
    point = mix(point, eye, min(0.5 / away_m + 0.03, 0.2));
    place = vec3(offset, 1.0);
#else
    vec3 point = spot + axis * length_m * corner.y;
    float half_width_m = max(0.14 + 0.012 * length_m * corner.y, 5.0 * pixel_rad * distance(eye, point));
    point += normalize(cross(axis, eye - spot)) * offset.x * half_width_m;
    place = vec3(offset.x * half_width_m, length_m * corner.y, half_width_m);
#endif
    gl_Position = view_projection * vec4(point, 1.0);
}
