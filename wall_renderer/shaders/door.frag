// A KEPT picture was taken from where the eye was a moment ago. To line it up with where the eye
// is now, what lies beyond the door is taken for a level floor and a far wall.
uniform sampler2D image_map;

flat in vec3 colour;
in vec4 ray;
in vec3 at_door;
in vec3 along_ray;
flat in vec3 along_inward;
flat in vec4 beyond;
out vec4 pixel;

void main() {
#ifdef KEPT
    float rays = min(ray.w / max(-ray.y, 1e-4), beyond.w / length(ray.xyz));
    float short_m = max(beyond.z - rays * dot(ray.xz, beyond.xy), 0.0);
    vec3 seen = at_door + along_ray * rays + along_inward * short_m;
    pixel = vec4(textureLod(image_map, seen.xy / max(seen.z, 1e-3) * 0.5 + 0.5, 0.0).rgb, 1.0);
#else
    pixel = vec4(colour, 1.0);
#endif
}
