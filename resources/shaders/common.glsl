// Goes before every other shader. Positions are measured from the eye, so they stay exact far from the origin.

uniform mat4 projection;
uniform vec3 towardSun;
uniform float reach;

const vec3 horizon = vec3(0.76, 0.84, 0.92);
const vec3 zenith = vec3(0.27, 0.50, 0.84);

float fogAt(vec3 place) {
    float along = min(length(place) / reach, 1.0);
    return along * along * (1.5 - 0.5 * along);
}

#if defined(SHADOWED) || defined(CASTING)
uniform mat4 toShadow;
#endif

#ifdef SHADOWED
uniform sampler2DShadow shadowMap;
// The width of one of its texels, in world units.
uniform float shadowTexel;

// The lift keeps a surface out of its own shadow.
vec3 shadowPlaceOf(vec3 place, vec3 outward) {
    return (toShadow * vec4(place + (outward + towardSun) * 1.5 * shadowTexel, 1.0)).xyz;
}

// From 0 in shadow to 1 in the sun. Shadows fade toward the edge of the map.
float sunAt(vec3 shadowPlace) {
    float fade = smoothstep(0.85, 1.0, max(abs(shadowPlace.x), abs(shadowPlace.y)));
    return mix(texture(shadowMap, vec3(shadowPlace.xy, min(shadowPlace.z, 0.999)) * 0.5 + 0.5), 1.0, fade);
}
#endif

// What shadows leave of the color of level ground.
vec3 groundLightAt(vec3 place) {
#ifdef SHADOWED
    return mix(vec3(0.56, 0.6, 0.7), vec3(1.0), sunAt(shadowPlaceOf(place, vec3(0.0, 1.0, 0.0))));
#else
    return vec3(1.0);
#endif
}
