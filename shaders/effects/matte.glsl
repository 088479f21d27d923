#include "light.glsl"

// Shadows lean toward violet, which keeps yellows from turning to mud.
vec4 effect(Fragment fragment) {
    float light = diffuse(fragment.normal);
    vec3 lit = fragment.color.rgb * (light + (1.0 - light) * vec3(0.22, 0.0, 0.3));
    lit += 0.06 * highlight(fragment.normal);
    return vec4(lit, fragment.color.a);
}
