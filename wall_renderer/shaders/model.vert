// A rigid thing, lit as the buildings round it are. Its triangles may be as large as theirs.
#include "view.glsl"
#include "light.glsl"
#include "skinning.glsl"

out vec3 position;
out vec3 normal;
out vec4 colour;
out vec2 uv;
// Without FINE, these save each pixel from reading uniforms, which is slow on a CPU.
out vec3 in_shade;
out vec3 from_sun;
out vec4 on_map_and_shadows;
out float haze;
flat out vec4 haze_and_moonlit;

void main() {
    mat3x4 skin = joint_matrix(0.0);
    position = vec4(rest_position, 1.0) * skin;
    normal = seen_normal(skin, eye - position);
    colour = vertex_colour * vec4(1.0, 1.0, 1.0, body.z);
    uv = vertex_uv;
    in_shade = ambient(normal) + lamplight(position);
    from_sun = sunlight(normal) * 0.9;
    vec3 on_map = on_sun_map(position, normal, sun_texels.x);
    on_map_and_shadows = vec4(on_map, shadows * within_map(on_map.xy));
    haze = haze_at(position);
    haze_and_moonlit = vec4(haze_colour, moonlit);
    gl_Position = view_projection * vec4(position, 1.0);
}
