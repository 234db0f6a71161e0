// A level rectangle, drawn as a strip of four vertices with no attributes.
uniform vec4 limits;
uniform float height;

out vec3 place;

void main() {
    place = vec3(gl_VertexID < 2 ? limits.x : limits.z, height, gl_VertexID % 2 == 0 ? limits.y : limits.w);
    gl_Position = projection * vec4(place, 1.0);
}
