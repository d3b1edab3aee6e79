#include "view.glsl"
#include "light.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 paint;
layout(location = 3) in float left_of_path_m;

out vec4 uvs;  // x and z, then where the sun sees it
out vec2 sun_and_haze;
out vec4 ground;  // its colour, and metres to the left of the path

void main() {
    uvs = vec4(position.xz, sun_uv(position));
    ground = vec4(paint.rgb, left_of_path_m);
    // Slopes are lit more strongly than they would be, so that gentle hills show their shape.
    vec3 steeper = normalize(normal * vec3(1.6, 1.0, 1.6));
    sun_and_haze = vec2(sunlight(steeper).r / SUNLIGHT.r, haze_at(position));
    gl_Position = view_projection * vec4(position, 1.0);
}
