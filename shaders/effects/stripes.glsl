// Bands across one axis of the shape's own space, which turn with it.
#include "light.glsl"

uniform float width; // = 0.1 in 0.02..0.5
uniform int axis;    // = 3 in 0..7
uniform vec3 tint;   // = vec3(0.25, 0.7, 0.65)

vec4 effect(Fragment fragment) {
    float level = fragment.position[min(axis, DIMENSION - 1)] / (2.0 * width) + 0.125;
    float blur = max(2.0 * fwidth(level), 1e-4);
    float band = smoothstep(0.5 - blur, 0.5 + blur, abs(2.0 * fract(level) - 1.0));
    vec3 color = mix(fragment.color.rgb, tint, band);
    return vec4(color * diffuse(fragment.normal) + 0.3 * highlight(fragment.normal), fragment.color.a);
}
