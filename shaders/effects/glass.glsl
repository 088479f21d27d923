#include "light.glsl"

// Glass is brighter and denser where it is seen at a slant.
vec4 effect(Fragment fragment) {
    float slant = 1.0 - abs(fragment.normal.z), rim = slant * slant * slant, shine = highlight(fragment.normal);
    vec3 lit = fragment.color.rgb * (0.5 + 0.5 * diffuse(fragment.normal) + 0.35 * rim);
    return vec4(lit + 0.3 * shine + 0.1 * rim, fragment.color.a * (0.75 + 1.9 * rim + 0.5 * shine));
}
