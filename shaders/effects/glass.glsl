#include "light.glsl"

// Glass looks denser where it is seen at a slant.
vec4 effect(Fragment fragment) {
    float slant = 1.0 - abs(fragment.normal.z);
    vec3 lit = fragment.color.rgb * (0.5 + 0.5 * diffuse(fragment.normal));
    return vec4(lit + 0.15 * highlight(fragment.normal), fragment.color.a * (0.8 + 0.8 * slant * slant));
}
