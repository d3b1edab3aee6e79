#ifdef GL_ES
precision highp float;
#endif

attribute vec3 place;
attribute vec4 paint;
attribute vec4 oval;
uniform mat4 modelview_mat;
uniform mat4 projection_mat;
varying vec4 colour;
varying vec4 within;

void main() {
    colour = paint;
    within = oval;
    gl_Position = vec4((projection_mat * modelview_mat * vec4(place.xy, 0.0, 1.0)).xy, place.z, 1.0);
}
