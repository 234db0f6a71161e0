uniform vec3 color;

in vec3 place;
out vec4 pixel;

void main() {
    float glancing = 1.0 - abs(place.y) * inversesqrt(dot(place, place));
    float mirrored = glancing * glancing * glancing * glancing;
    float fog = fogAt(place);
    vec3 surface = mix(color, mix(zenith, horizon, 0.5), 0.7 * mirrored);
    pixel = vec4(mix(surface, horizon, fog), mix(0.4 + 0.4 * mirrored, 1.0, fog));
}
