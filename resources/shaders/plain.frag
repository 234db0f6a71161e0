uniform vec3 color;
uniform float cellSize;
// The eye's place within its cell.
uniform vec2 phase;

in vec3 place;
out vec4 pixel;

void main() {
    vec2 cells = (place.xz + phase) / cellSize;
    vec2 perPixel = fwidth(cells);
    vec2 lines = max(1.0 - abs(fract(cells) - 0.5) / perPixel, 0.0);
    float line = max(lines.x, lines.y) * max(1.0 - 5.0 * max(perPixel.x, perPixel.y), 0.0);
    pixel = vec4(mix(color * groundLightAt(place) * (1.0 - 0.14 * line), horizon, fogAt(place)), 1.0);
}
