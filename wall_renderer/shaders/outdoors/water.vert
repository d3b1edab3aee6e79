#include "view.glsl"
#include "light.glsl"
#include "outdoors/patch.glsl"

out vec4 surface;  // x, z, the depth and the haze
out vec3 on_screen;
out vec3 light;

void main() {
    vec3 bed, normal;
    find_ground(bed, normal);
    vec3 point = vec3(bed.x, 0.0, bed.z);
    surface = vec4(bed.xz, -bed.y, haze_at(point));
    light = sqrt(sky_colour + 0.75 * sunlight(vec3(0.0, 1.0, 0.0)) + 0.6 * lamplight(point));
    gl_Position = projected_from_afar(point);
    on_screen = (view_projection * vec4(point, 1.0)).xyw;
}
