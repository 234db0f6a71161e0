// The surface of rivers and lakes.
layout(location = 0) in vec3 corner;

// The chunk's corner at height 0.
uniform vec4 chunk;

out vec3 place;

void main() {
    place = chunk.xyz + corner;
    gl_Position = projection * vec4(place, 1.0);
}
