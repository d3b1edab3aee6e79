#include "view.glsl"
#include "light.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;

out vec4 uvs;  // on the ground, and as the sun sees it
out vec2 sun_and_haze;

void main() {
    uvs = vec4(map_uv(position.xz), sun_uv(position));
    // Slopes are lit more strongly than they would be, so that gentle hills show their shape.
    vec3 steeper = normalize(normal * vec3(1.6, 1.0, 1.6));
    sun_and_haze = vec2(sunlight(steeper).r / SUNLIGHT.r, haze_at(position));
    gl_Position = view_projection * vec4(position, 1.0);
}
