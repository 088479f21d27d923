// A line sweeps across like a cutting plane, and leaves the second picture behind it.

uniform vec2 direction; // = vec2(1.0, -0.4)
uniform float softness; // = 0.02 in 0..0.5

vec4 transition(vec2 uv) {
    float along = 0.5 + dot(uv - 0.5, direction) / (abs(direction.x) + abs(direction.y));
    float blur = softness + 1e-4;
    float front = progress * (1.0 + blur);
    return mix(getToColor(uv), getFromColor(uv), smoothstep(front - blur, front, along));
}
