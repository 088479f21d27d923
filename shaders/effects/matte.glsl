#include "light.glsl"

// Shadows lean toward violet, which keeps yellows from turning to mud. Faces that the key light
// meets at one angle still differ, since those to the upper right are warmer.
vec4 effect(Fragment fragment) {
    float light = diffuse(fragment.normal), warmth = dot(fragment.normal.xy, vec2(0.8, 0.6));
    vec3 lit = fragment.color.rgb * (light + (1.0 - light) * vec3(0.22, 0.0, 0.3) + warmth * vec3(0.09, 0.05, -0.05));
    lit += 0.06 * highlight(fragment.normal);
    return vec4(lit, fragment.color.a);
}
