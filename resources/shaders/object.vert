layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 color;
layout(location = 3) in vec2 uv;
layout(location = 4) in mat3 basis;
// Its w is 1 for a selected object, and -1 for one below the storey in view.
layout(location = 7) in vec4 center;

uniform vec3 skyLight;
uniform vec3 sunLight;
uniform vec3 selectionColor;
uniform vec4 tint;

// A pixel is its texel times its shade, plus its haze. Each output costs time in software, so a plain surface in
// full sun has only the one.
out vec3 shade;
#ifdef TEXTURED
// At a smoothed edge, the middle of a pixel may lie on the next tile of a sheet.
centroid out vec2 texel;
out vec3 haze;
#endif
#ifdef SEE_THROUGH
out float alpha;
#endif
#ifdef SHADOWED
out vec3 sunShade;
out vec3 shadowPlace;
#endif

void main() {
    vec3 place = basis * position + center.xyz;
    vec3 stretch = vec3(dot(basis[0], basis[0]), dot(basis[1], basis[1]), dot(basis[2], basis[2]));
    vec3 outward = normalize(basis * (normal / max(stretch, 1e-12)));
    float fog = fogAt(place);
    float veil = 0.6 * abs(center.w);
    vec3 base = color.rgb * tint.rgb * (1.0 - veil) * (1.0 - fog);
    vec3 over = mix((center.w > 0.0 ? selectionColor : vec3(0.16, 0.19, 0.25)) * veil, horizon, fog);
    // The sky is a little brighter to one side, so that faces in the shade can be told apart.
    shade = base * skyLight * (1.15 + 0.14 * outward.z - 0.15 * abs(outward.y));
    vec3 sun = base * sunLight * max(dot(outward, towardSun), 0.0);
#ifdef SHADOWED
    sunShade = sun;
    shadowPlace = shadowPlaceOf(place, outward);
#else
    shade += sun;
#endif
#ifdef TEXTURED
    texel = uv;
    haze = over;
#else
    shade += over;
#endif
#ifdef SEE_THROUGH
    alpha = color.a * tint.a;
#endif
#ifdef CASTING
    gl_Position = toShadow * vec4(place, 1.0);
#else
    gl_Position = projection * vec4(place, 1.0);
#endif
}
