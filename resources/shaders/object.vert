layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 color;
layout(location = 3) in mat3 basis;
// Its w is 1 for a selected object.
layout(location = 6) in vec4 center;

uniform vec3 skyLight;
uniform vec3 sunLight;
uniform vec3 selectionColor;

out vec3 shade;

void main() {
    vec3 place = basis * position + center.xyz;
    vec3 stretch = vec3(dot(basis[0], basis[0]), dot(basis[1], basis[1]), dot(basis[2], basis[2]));
    vec3 outward = normalize(basis * (normal / max(stretch, 1e-12)));
    // The sky is a little brighter to one side, so that faces in the shade can be told apart.
    vec3 lit = color * (skyLight * (1.15 + 0.14 * outward.z - 0.15 * abs(outward.y)) +
                        sunLight * max(dot(outward, towardSun), 0.0));
    shade = mix(mix(lit, selectionColor, 0.6 * center.w), horizon, fogAt(place));
    gl_Position = projection * vec4(place, 1.0);
}
