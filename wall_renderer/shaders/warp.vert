// The unit square, from its top left, drawn on a projector's four corners.
layout(location = 0) in vec2 corner;

uniform mat4 warp;  // its w keeps the picture's lines straight
uniform vec4 view;  // left, top, right and bottom, as shares of the picture

out vec2 picture_uv;
out vec2 blend_uv;

void main() {
    vec2 shown = mix(view.xy, view.zw, corner);
    picture_uv = vec2(shown.x, 1.0 - shown.y);
    blend_uv = corner;
    gl_Position = warp * vec4(corner, 0.0, 1.0);
}
