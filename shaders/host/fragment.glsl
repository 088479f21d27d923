// Finds what of a primitive lies under this pixel, asks the effect for its colour, and blends it.

in Varying { VARYINGS } nd_in;
out vec4 nd_result;

uniform sampler2D nd_colormap, nd_texture, nd_shadows;
uniform vec3 nd_shadow_scale; // from pixels to that texture, and then the strength

vec3 nd_shares; // of the primitive's points, in the shape's own space
float nd_level; // along the colour map
float nd_depth;

// How much of a pixel is covered by a stripe, whose middle is `away` pixels from the pixel's.
float nd_stripe(float away, float radius) {
    return clamp(min(away + radius, 0.5) - max(away - radius, -0.5), 0.0, 1.0);
}

#ifdef TRIANGLES

float nd_locate(inout Fragment fragment) {
    fragment.color = nd_in.color;
    fragment.normal = normalize(nd_in.normal);
    fragment.eye = nd_in.eye.xyz / nd_in.eye.w;
    fragment.uv = nd_in.uv;
#ifdef TEXTURED
    fragment.color *= texture(nd_texture, nd_in.uv);
#endif
    nd_shares = nd_in.shares;
    nd_level = nd_in.shade;
    return 1.0;
}

#else

// `t` runs along the segment as it is seen, and the two weights undo the perspective.
void nd_interpolate(inout Fragment fragment, float t, float startWeight, float endWeight) {
    t = t * endWeight / mix(startWeight, endWeight, t);
    fragment.color = mix(nd_in.startColor, nd_in.endColor, t);
    fragment.uv = vec2(t, 0.0);
    nd_shares = vec3(1.0 - t, t, 0.0);
    nd_level = mix(nd_in.shades.x, nd_in.shades.y, t);
}

// The point under this pixel at the distance of the target.
vec3 nd_pixel() {
    return vec3((2.0 * gl_FragCoord.xy / nd_viewport - 1.0) / vec2(nd_projection[0][0], nd_projection[1][1]), -1.0);
}

#ifdef LINES

float nd_locate(inout Fragment fragment) {
    vec2 axis = nd_in.end.xy - nd_in.start.xy, offset = gl_FragCoord.xy - nd_in.start.xy;
    float t = clamp(dot(offset, axis) / max(dot(axis, axis), 1e-8), 0.0, 1.0);
    nd_interpolate(fragment, t, nd_in.start.z, nd_in.end.z);
    float depth = 2.0 * gl_FragCoord.z - 1.0;
    fragment.normal = vec3(0.0, 0.0, 1.0);
    fragment.eye = nd_orthographic() ? vec3(nd_pixel().xy, (depth - nd_projection[3][2]) / nd_projection[2][2])
                                     : nd_pixel() * nd_projection[3][2] / (depth + nd_projection[2][2]);
    float coverage = nd_stripe(distance(offset, t * axis), 0.5 * nd_size);
#ifdef DASHED
    coverage *= nd_stripe(abs(mod(t * length(axis), nd_dash) - 0.3 * nd_dash), 0.3 * nd_dash);
#endif
    return coverage;
}

#else

// Casts a ray at the capsule. Where it first meets the cylinder tells which ball of the capsule to
// take the surface from.
float nd_locate(inout Fragment fragment) {
    vec3 origin = nd_orthographic() ? vec3(nd_pixel().xy, 0.0) : vec3(0.0);
    vec3 ray = nd_orthographic() ? vec3(0.0, 0.0, -1.0) : normalize(nd_pixel());
    vec3 start = nd_in.start.xyz - origin, axis = nd_in.end.xyz - nd_in.start.xyz;
    float slope = dot(axis, ray);
    vec3 startAcross = start - dot(start, ray) * ray, axisAcross = axis - slope * ray;
    float squared = max(dot(axisAcross, axisAcross), 1e-20);
    float closest = -dot(startAcross, axisAcross) / squared, t = clamp(closest, 0.0, 1.0);
    float radius = mix(nd_in.start.w, nd_in.end.w, t);
    float pixel = 2.0 / (nd_projection[1][1] * nd_viewport.y) * (nd_orthographic() ? 1.0 : -(start.z + t * axis.z));
    float coverage = nd_stripe(length(startAcross + t * axisAcross) / pixel, radius / pixel);

    vec3 miss = startAcross + closest * axisAcross;
    float chord = sqrt(max(radius * radius - dot(miss, miss), 0.0));
    // Where it tapers, the ball that touches the surface lies a little toward the thick end.
    float taper = (nd_in.end.w - nd_in.start.w) / max(dot(axis, axis), 1e-20);
    t = clamp(closest + taper * radius - chord * slope / max(sqrt(squared) * length(axis), 1e-20), 0.0, 1.0);
    radius = mix(nd_in.start.w, nd_in.end.w, t);
    miss = startAcross + t * axisAcross;
    // A pixel on the outline is shaded as its covered part is, or the rim would be jagged.
    float depthSquared = max(radius * radius - dot(miss, miss), 0.5 * radius * pixel);
    vec3 outward = -miss - ray * sqrt(clamp(depthSquared, 0.0, radius * radius));
    fragment.normal = normalize(outward);
    fragment.eye = nd_in.start.xyz + t * axis + outward;
    nd_interpolate(fragment, t, nd_in.start.w, nd_in.end.w);
    vec4 clip = nd_projection * vec4(fragment.eye, 1.0);
    gl_FragDepth = nd_depth = 0.5 + 0.5 * clip.z / clip.w - nd_layer_bias * nd_level;
    return fragment.eye.z < 0.0 ? coverage : 0.0;
}

#endif
#endif

void main() {
    Fragment fragment;
    nd_depth = gl_FragCoord.z;
    float coverage = nd_locate(fragment);
#ifdef PIGMENT_MAP
    fragment.color *= texelFetch(nd_colormap, ivec2(clamp(nd_level, 0.0, 1.0) * 255.0 + 0.5, 0), 0);
#endif
    fragment.color.a *= nd_opacity;
    fragment.cell = int(nd_in.item.w);
    fragment.time = nd_time;
    for (int k = 0; k < DIMENSION; k++) {
        float mixed = nd_shares.x * nd_fetch(nd_in.item.x, k) + nd_shares.y * nd_fetch(nd_in.item.y, k);
#ifdef TRIANGLES
        mixed += nd_shares.z * nd_fetch(nd_in.item.z, k);
#endif
        fragment.position[k] = mixed * nd_origin[DIMENSION] + nd_origin[k];
    }
    vec4 color = clamp(effect(fragment), 0.0, 1.0);
#ifdef SHADOWED
    vec4 own = nd_projection * vec4(fragment.eye, 1.0);
    vec2 place = vec2(gl_FragCoord.x, nd_viewport.y - gl_FragCoord.y) * nd_shadow_scale.xy;
    float behind = 0.5 + 0.5 * own.z / own.w - texture(nd_shadows, place).r;
    float excess = max(behind * nd_shadow_scale.z - 0.03, 0.0);
    color.rgb *= 1.0 - 0.5 * excess / (1.0 + excess);
#endif
    color.rgb = mix(color.rgb, nd_background.rgb, nd_haze * nd_depth * nd_depth);

#if defined(BLEND_OPAQUE)
    if (coverage < 1.0 || color.a < 0.02)
        discard;
    nd_result = vec4(color.rgb, 1.0);
#elif defined(BLEND_RIM)
    if (coverage >= 1.0 || color.a < 0.02)
        discard;
    nd_result = vec4(color.rgb, 1.0) * coverage;
#elif defined(BLEND_VEIL)
    // Optical depths add up in any order.
    nd_result = vec4(color.rgb, 1.0) * -log(1.0 - min(color.a, 0.995));
#elif defined(BLEND_DEPTH)
    if (coverage < 0.3)
        discard;
    nd_result = vec4(0.0);
#else
    nd_result = vec4(color.rgb, 1.0) * color.a * coverage;
#endif
}
