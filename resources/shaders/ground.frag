// With CLIFFS, steep ground gets the grain of rock, laid on from the side. With NEAR, the layers' own pictures show.

uniform sampler2D colors;

in vec2 texel;
in float fog;
in vec3 point;
in vec2 slope;
out vec4 pixel;

#ifdef CLIFFS
// A slice for each layer, and a last one of gray rock.
uniform sampler2DArray pictures;
// How many of a picture's texels a pixel covers, one unit away, if the picture repeats with every unit.
uniform float texelsPerPixel;
// Where the eye is within a repeat of the picture, and the repeats in a unit.
uniform vec4 cliffPlacing;
uniform float cliffSlice;
uniform float cliffStrength;

// The picture is laid on along the axis that the ground faces most, so it is never drawn out. The mipmap is chosen
// by distance, since derivatives would show a line where that axis changes.
vec4 pictureAt(vec4 placing, float slice, vec3 facing, float blur) {
    vec3 place = placing.xyz + point * placing.w;
    vec2 along = facing.y >= max(facing.x, facing.z) ? place.xz : (facing.x > facing.z ? place.zy : place.xy);
    return textureLod(pictures, vec3(along, slice), log2(blur * placing.w));
}
#endif

#ifdef NEAR
// These describe the chunk's four main layers, a channel or a column each.
uniform sampler2D weights;
uniform vec4 slices;
uniform mat4 placings;
uniform mat4 layerColors;
// The distance by which the pictures have faded away.
uniform float nearReach;

// 1 in the largest channel, and 0 in the others.
vec4 largestOf(vec4 values) {
    values += vec4(3e-4, 2e-4, 1e-4, 0.0);
    return step(max(max(values.x, values.y), max(values.z, values.w)), values);
}

// What the color from afar is multiplied by. Of the two main layers here, the one that stands higher shows.
vec3 nearDetail(vec3 facing, float blur) {
    vec4 shares = textureLod(weights, texel, 0.0) + 1e-3;
    float covered = dot(shares, vec4(1.0));
    shares /= covered;
    vec4 first = largestOf(shares);
    vec4 second = largestOf(shares - first * 2.0);
    vec4 one = pictureAt(placings * first, dot(slices, first), facing, blur);
    vec4 other = pictureAt(placings * second, dot(slices, second), facing, blur);
    float lead = dot(shares, first - second) / dot(shares, first + second);
    vec3 shown = mix(other.rgb, one.rgb, smoothstep(-0.15, 0.15, lead + (one.a - other.a) * (1.0 - lead)));
    // Where a fifth layer lies, it keeps its plain color.
    return mix(vec3(1.0), max(shown, 0.02) / max((layerColors * shares).rgb, 0.02), smoothstep(0.3, 0.7, covered));
}
#endif

void main() {
    vec3 color = textureLod(colors, texel, 0.0).rgb;
#ifdef CLIFFS
    vec3 normal = normalize(vec3(-slope.x, 1.0, -slope.y));
    float away = length(point);
    float blur = away * texelsPerPixel * inversesqrt(max(abs(dot(normal, point)) / away, 0.1));
    float rock = pictureAt(cliffPlacing, cliffSlice, abs(normal) * vec3(1.0, 0.0, 1.0), blur).r * 2.0 - 1.0;
    color *= 1.0 + rock * cliffStrength * smoothstep(0.84, 0.68, normal.y);
#endif
#ifdef NEAR
    color *= mix(nearDetail(abs(normal), blur), vec3(1.0), smoothstep(0.55 * nearReach, nearReach, away));
#endif
    pixel = vec4(mix(color * groundLightAt(point), horizon, fog), 1.0);
}
