// Turns the depth buffer into distances, from 0 at the near end of the shape to 1 at the far end.

uniform sampler2D source;
uniform float nd_nearness; // the near end's distance over the far end's; 1 with no perspective

vec4 effect(vec2 uv) {
    float depth = texture(source, uv).r;
    return vec4(vec3(depth * nd_nearness / (1.0 - depth + depth * nd_nearness)), 1.0);
}
