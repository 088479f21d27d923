// What an image pass or a transition can rely on.

in vec2 nd_uv;
layout(location = 0) out vec4 outputs[4];

#ifdef TRANSITION
uniform float progress, ratio;
uniform sampler2D nd_from, nd_to;

vec4 getFromColor(vec2 uv) {
    return textureLod(nd_from, uv, 0.0);
}

vec4 getToColor(vec2 uv) {
    return textureLod(nd_to, uv, 0.0);
}

vec4 nd_sample(sampler2D image, vec2 uv) {
    return texture(image, uv);
}

// Transitions are written in GLSL ES 1.0, which has this function and leaves these words free.
#define texture2D nd_sample
#define active nd_active
#define case nd_case
#define centroid nd_centroid
#define common nd_common
#define filter nd_filter
#define flat nd_flat
#define layout nd_layout
#define noperspective nd_noperspective
#define partition nd_partition
#define sample nd_sample_
#define smooth nd_smooth
#define uint nd_uint
#define effect nd_effect
#endif
