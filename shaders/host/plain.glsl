// The fragment stage of an effect that has none of its own.

vec4 effect(Fragment fragment) {
    return vec4(fragment.color.rgb * diffuse(fragment.normal), fragment.color.a);
}
