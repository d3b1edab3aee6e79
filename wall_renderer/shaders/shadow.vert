// One cell of a grid that lies on the ground, and shows a body's silhouette.
#include "view.glsl"
#include "light.glsl"
#include "on_ground.glsl"

layout(location = 0) in vec2 corner;
layout(location = 8) in mat4 corners;  // each a point, and 1 where there is ground to shade
layout(location = 12) in mat2x4 to_box;
layout(location = 14) in vec4 foot;  // and the body's size
layout(location = 15) in vec4 tile;  // column, row, its share of the texture's side, and strength

out vec4 uv_and_corner;  // within the tile, and the tile's own in the texture
out vec4 loss_and_blur;
flat out float share;

void main() {
    vec4 point = mix(
        mix(corners[0], corners[1], corner.x), mix(corners[2], corners[3], corner.x), corner.y
    );
    uv_and_corner = vec4(vec4(point.xyz, 1.0) * to_box * 0.5 + 0.5, tile.xy);
    share = tile.z;
    float blur = 0.003 + 0.005 * distance(point.xyz, foot.xyz) / foot.w;
    loss_and_blur = vec4(sun_loss(point.xyz) * point.w * tile.w, blur);
    gl_Position = projected_on_ground(point.xyz);
}
