// The lighting of the built-in styles. src/render/light.h is the same in C.

// How bright a surface is: a key light from the upper left, a fill from the lower right, and a
// light at the eye, so that no face is ever black.
float diffuse(vec3 normal) {
    float key = max(dot(normal, vec3(-0.45, 0.6, 0.66)), 0.0);
    float fill = max(dot(normal, vec3(0.8, -0.35, 0.48)), 0.0);
    return 0.48 + 0.48 * key + 0.1 * fill + 0.14 * normal.z;
}

// The key light's reflection, from 0 to 1.
float highlight(vec3 normal) {
    return pow(max(dot(normal, vec3(-0.247, 0.329, 0.911)), 0.0), 32.0);
}
