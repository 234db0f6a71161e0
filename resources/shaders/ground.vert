// From 0 to 1 across the chunk.
layout(location = 0) in vec2 along;
layout(location = 1) in float height;
layout(location = 2) in vec2 rise;

// The chunk's corner at height 0, and its width.
uniform vec4 chunk;
uniform float pixels;
// The ground ends here: least X and Z, then greatest.
uniform vec4 limits;

out vec2 texel;
out float fog;
out vec3 point;
out vec2 slope;

void main() {
    vec2 place = clamp(chunk.xz + along * chunk.w, limits.xy, limits.zw);
    texel = ((place - chunk.xz) / chunk.w * (pixels - 1.0) + 0.5) / pixels;
    point = vec3(place.x, chunk.y + height, place.y);
    slope = rise;
    fog = fogAt(point);
    gl_Position = projection * vec4(point, 1.0);
}
