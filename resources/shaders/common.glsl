#version 330 core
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
