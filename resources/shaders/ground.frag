uniform sampler2D colors;

in vec2 texel;
in float fog;
out vec4 pixel;

void main() {
    pixel = vec4(mix(textureLod(colors, texel, 0.0).rgb, horizon, fog), 1.0);
}
