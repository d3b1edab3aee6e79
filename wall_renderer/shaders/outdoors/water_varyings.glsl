VARYING vec4 surface;  // x, z, the depth and the haze
VARYING vec3 on_screen;
VARYING vec3 light;
// A CPU is slow to read a uniform for each pixel.
flat VARYING vec4 watcher;  // the eye, and the time
flat VARYING vec4 air;  // the haze's colour, and the night
flat VARYING vec4 plain_sky;  // and how much the mirror shows instead
flat VARYING vec4 disc;
flat VARYING vec4 glints;  // their colour, and how dim the water's own is
