#include "light.glsl"

vec4 effect(Fragment fragment) {
    float contrast = 1.7 * diffuse(fragment.normal) - 0.64;
    return vec4(fragment.color.rgb * contrast + 0.42 * highlight(fragment.normal), fragment.color.a);
}
