uniform sampler2D map;
// What is less opaque than this is not drawn.
uniform float cutoff;
// 1 when the rest is as opaque as its material says, and 0 when it is solid.
uniform float blends;
uniform float opacity;

in vec3 shade;
#ifdef TEXTURED
centroid in vec2 texel;
in vec3 haze;
#endif
#ifdef SEE_THROUGH
in float alpha;
#endif
#ifdef SHADOWED
in vec3 sunShade;
in vec3 shadowPlace;
#endif
out vec4 pixel;

void main() {
    pixel = vec4(shade, 1.0);
#ifdef SHADOWED
    pixel.rgb += sunShade * sunAt(shadowPlace);
#endif
#ifdef TEXTURED
    pixel = pixel * texture(map, texel) + vec4(haze, 0.0);
#endif
#ifdef SEE_THROUGH
    if (pixel.a * alpha < cutoff) {
        discard;
    }
    pixel.a = mix(1.0, pixel.a * alpha, blends) * opacity;
#else
    pixel.a = opacity;
#endif
}
