#ifdef GL_ES
precision highp float;
#endif

varying vec4 colour;

void main() {
    gl_FragColor = colour;
}
