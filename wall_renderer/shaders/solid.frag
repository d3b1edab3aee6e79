#include "view.glsl"
#include "light.glsl"

in vec4 colour;
out vec4 pixel;

void main() {
    pixel = vec4(hazed(colour.rgb, colour.a), 1.0);
}
