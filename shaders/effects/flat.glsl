vec4 effect(Fragment fragment) {
    return fragment.color;
}
