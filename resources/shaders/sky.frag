in vec3 direction;
out vec4 pixel;

void main() {
    vec3 ray = normalize(direction);
    float low = 1.0 - max(ray.y - 0.03, 0.0);
    float sunward = max(dot(ray, towardSun) - 0.9, 0.0) * 10.0;
    vec3 glow = vec3(1.0, 0.9, 0.6) * (0.3 * sunward * sunward * sunward + smoothstep(0.99, 0.994, sunward));
    pixel = vec4(mix(zenith, horizon, low * low * low * low) + glow, 1.0);
}
