#include "view.glsl"
#include "light.glsl"
#include "outdoors/patch.glsl"
#include "outdoors/ground.glsl"

out vec4 position;  // and the haze
out vec3 in_shade;
out vec3 in_sun;
#if !defined(FAR) && !defined(FINE)
out vec4 seen_from_sun;  // and how much a shadow there counts
#endif

void main() {
    vec3 point, normal;
    find_ground(point, normal);
    position = vec4(point, haze_at(point));
    in_shade = ambient(normal);
#if defined(FAR) || defined(FINE)
    in_sun = in_shade + sun_on_turf(normal);
#else
    // Near ground is most of the picture, so all that can be is worked out here.
    in_shade += lamplight(point);
    in_sun = sqrt(in_shade + sun_on_turf(normal));
    in_shade = sqrt(in_shade);
    seen_from_sun.xyz = on_sun_map(point, normal, sun_texels.x);
    seen_from_sun.w = shadows * within_map(seen_from_sun.xy)
        * (1.0 - smoothstep(55.0, 80.0, distance(point, eye)));
#endif
    // Seen from under the water, the lake's bed would hide what the lake mirrors.
    if (eye.y < 0.0) point.y = max(point.y - 0.3, 0.0);
    gl_Position = projected_from_afar(point);
}
