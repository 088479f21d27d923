// Turns summed optical depths into one translucent layer of their mean colour.

uniform sampler2D source;

vec4 effect(vec2 uv) {
    vec4 sum = texture(source, uv);
    return vec4(sum.rgb / max(sum.a, 1e-6), 1.0) * (1.0 - exp(-sum.a));
}
