// Blurs what is nearer or farther than the focus, as a lens does.

uniform sampler2D source, depth;
uniform float ratio;
uniform float focus;    // = 0.2 in 0..1
uniform float aperture; // = 0.012 in 0..0.04

const int TAPS = 96;

// The radius of the disc that a point at this depth spreads over.
float spread(float away) {
    return aperture * abs(away - focus);
}

vec4 effect(vec2 uv) {
    float own = texture(depth, uv).r;
    vec4 sum = texture(source, uv);
    for (int i = 1; i < TAPS; i++) {
        float radius = aperture * sqrt(float(i) / float(TAPS)), angle = 2.39996 * float(i);
        vec2 place = uv + radius * vec2(cos(angle) / ratio, sin(angle));
        float other = texture(depth, place).r;
        // What lies behind a sharp thing does not bleed over it.
        float reach = other > own ? min(spread(other), spread(own)) : spread(other);
        float share = smoothstep(0.85 * radius, 1.15 * radius + 1e-6, reach);
        sum += mix(sum / float(i), texture(source, place), share);
    }
    return sum / float(TAPS);
}
