// One triangle over the whole view, behind everything else.
out vec3 direction;

void main() {
    gl_Position = vec4(gl_VertexID == 2 ? 3.0 : -1.0, gl_VertexID == 1 ? 3.0 : -1.0, 1.0, 1.0);
    vec4 far = inverse(projection) * vec4(gl_Position.xy, 0.0, 1.0);
    direction = far.xyz / far.w;
}
