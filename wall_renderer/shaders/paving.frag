#include "view.glsl"
#include "light.glsl"

uniform sampler2D paving_map;  // alpha is the sun, baked more finely than elsewhere
uniform vec3 square;  // the paving's least x and z, and 1 / side

in vec4 uvs;
in vec2 sun_and_haze;
out vec4 pixel;

void main() {
    vec4 stone = texture(paving_map, (uvs.xy - square.xy) * square.z);
    pixel = vec4(hazed(stone.rgb * ground_light(stone.a * sun_and_haze.x), sun_and_haze.y), 1.0);
}
