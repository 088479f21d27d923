// Bright things glow. The first pass keeps what is bright, the next four blur it across and down at
// two sizes, and the last adds it to the picture.
#pragma pass scale=0.5
#pragma pass scale=0.25
#pragma pass scale=0.25
#pragma pass scale=0.25
#pragma pass scale=0.25
#pragma pass

uniform sampler2D source, previous;
uniform int pass;
uniform float ratio;
uniform float threshold; // = 0.2 in 0..1
uniform float radius;    // = 0.03 in 0..0.1
uniform float strength;  // = 2.2 in 0..6

vec4 blur(vec2 uv, vec2 reach) {
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int i = -8; i <= 8; i++) {
        float weight = exp(-float(i * i) / 24.0);
        sum += weight * texture(previous, uv + reach * float(i) / 8.0);
        total += weight;
    }
    return sum / total;
}

vec4 effect(vec2 uv) {
    if (pass >= 1 && pass <= 4) {
        vec2 direction = pass % 2 == 1 ? vec2(1.0 / ratio, 0.0) : vec2(0.0, 1.0);
        return blur(uv, direction * radius * (pass <= 2 ? 0.3 : 1.0));
    }
    // The corner is taken as background, which does not glow.
    vec4 color = texture(source, uv), background = texelFetch(source, ivec2(0), 0);
    float onShape = min(4.0 * distance(color, background), 1.0);
    if (pass == 0)
        return color * onShape * smoothstep(threshold, threshold + 0.3, max(color.r, max(color.g, color.b)));
    // Nothing can be brighter than a light background, so there the glow is a tint around the shape.
    vec4 glow = min(strength * texture(previous, uv), 1.0);
    vec4 tinted = color - 0.4 * (1.0 - onShape) * (glow.a - glow);
    return mix(color + glow * (1.0 - color), tinted, background.g);
}
