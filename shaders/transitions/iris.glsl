// The second picture opens out from the middle, inside a regular polygon that turns as it grows.

uniform int sides;      // = 6 in 3..12
uniform float softness; // = 0.01 in 0..0.3

vec4 transition(vec2 uv) {
    vec2 p = (uv - 0.5) * vec2(ratio, 1.0);
    float sector = 6.2831853 / float(sides);
    float angle = mod(atan(p.y, p.x + 1e-9) + progress * sector, sector) - 0.5 * sector;
    float apothem = length(p) * cos(angle);
    float blur = softness + 1e-4;
    float reach = progress * (0.5 * length(vec2(ratio, 1.0)) + blur);
    return mix(getToColor(uv), getFromColor(uv), smoothstep(reach - blur, reach, apothem));
}
