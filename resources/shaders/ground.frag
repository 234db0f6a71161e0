uniform sampler2D colors;

in vec2 texel;
in float fog;
in vec3 point;
out vec4 pixel;

void main() {
    pixel = vec4(mix(textureLod(colors, texel, 0.0).rgb * groundLightAt(point), horizon, fog), 1.0);
}
