#include "light.glsl"

vec4 effect(Fragment fragment) {
    vec3 lit = fragment.color.rgb * diffuse(fragment.normal) + 0.06 * highlight(fragment.normal);
    return vec4(lit, fragment.color.a);
}
