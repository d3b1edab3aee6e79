#include "view.glsl"
#include "light.glsl"
#include "outdoors/patch.glsl"
#define VARYING out
#include "outdoors/water_varyings.glsl"

uniform mat4 mirror_matrix;  // which may be a few frames old
uniform float reflection;  // with none, the water mirrors a plain sky

void main() {
    vec3 bed, normal;
    find_ground(bed, normal);
    vec3 point = vec3(bed.x, 0.0, bed.z);
    surface = vec4(bed.xz, -bed.y, haze_at(point));
    on_screen = (mirror_matrix * vec4(point, 1.0)).xyw;
    light = sqrt(sky_colour + 0.75 * sunlight(vec3(0.0, 1.0, 0.0)) + 0.5 * lamplight(point));
    watcher = vec4(eye, time_s);
    air = vec4(haze_colour, night);
    plain_sky = vec4(sky_middle, reflection);
    disc = to_disc;
    glints = vec4(disc_colour, max(night, to_low_sun.w));
    gl_Position = projected_from_afar(point);
}
