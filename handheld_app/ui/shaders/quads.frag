#ifdef GL_ES
precision highp float;
#endif

varying vec4 colour;
varying vec4 within;  // the place in a unit circle, then that circle's two radii in pixels

void main() {
    float squared = dot(within.xy, within.xy);
    float radius = mix(within.w, within.z, within.x * within.x / (squared + 1e-6));
    gl_FragColor = vec4(colour.rgb, colour.a * clamp((1.0 - sqrt(squared)) * radius, 0.0, 1.0));
}
