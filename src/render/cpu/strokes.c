/* Lines and tubes, with the same coverage and ray casting as shaders/host/fragment.glsl.
 *
 * A thin line has only a few pixels in each row. So a stroke's pixels are first listed across rows,
 * and each later step is a plain loop over the list, which the compiler turns into vector code. */
#include "render/cpu/band.h"

/* Lists are worked in whole groups of LANES, and what lies past `count` is harmless. */
enum { LANES = 8, LIST_SIZE = 128, LIST_ROOM = LIST_SIZE + LANES };

typedef struct {
    int count;
    int32_t columns[LIST_ROOM], rows[LIST_ROOM];
    float coverage[LIST_ROOM], depth[LIST_ROOM];
    float along[LIST_ROOM]; /* the share of the way from one end to the other, as it is seen */
    float gain[LIST_ROOM], gloss[LIST_ROOM];
    PackedColor colors[LIST_ROOM], below[LIST_ROOM];
} Pixels;

typedef struct {
    Band *band;
    const Batch *batch;
    const Segment *segment;
    const ScreenPoint *a, *b;
} Stroke;

ALWAYS_INLINE int padded_count(const Pixels *pixels) {
    return (pixels->count + LANES - 1) & -LANES;
}

/* How much of a pixel is covered by a stripe, whose middle is `away` pixels from the pixel's. */
ALWAYS_INLINE float stripe(float away, float radius) {
    const float high = MIN(away + radius, 0.5F), low = MAX(away - radius, -0.5F);
    return clamp01(high - low);
}

float segment_reach(const Drawing *drawing, const Batch *batch, const Segment *segment) {
    if (batch->primitive == LINES)
        return batch->size / 2 + 0.5F;
    float reach = 0;
    for (int i = 0; i < 2; i++) {
        const ScreenPoint *end = &drawing->points.items[segment->ends[i]];
        const Float4 eye = {end->eye[0], end->eye[1], end->eye[2]};
        const float radius = batch->size * end->enlargement, away = -eye[2];
        const float slant = drawing->lens.orthographic
                                ? 1
                                : sqrtf(dot3(eye, eye)) / away / MAX(away - radius, 0.2F * away);
        reach =
            MAX(reach, 0.53F * radius * slant * (float)(drawing->lens.focal[1] * drawing->height));
    }
    return MIN(reach, 1e6F) + 0.6F;
}

ALWAYS_INLINE void cover_line(const Stroke *stroke, Pixels *restrict pixels) {
    const ScreenPoint a = *stroke->a, b = *stroke->b;
    const float dx = b.x - a.x, dy = b.y - a.y, squared = MAX(dx * dx + dy * dy, 1e-8F),
                inverse = 1 / squared;
    const float radius = stroke->batch->size / 2, dash = stroke->batch->dash;
    for (int i = 0, count = padded_count(pixels); i < count; i++) {
        const float x = (float)pixels->columns[i] + 0.5F - a.x,
                    y = (float)pixels->rows[i] + 0.5F - a.y;
        const float t = clamp01((x * dx + y * dy) * inverse);
        pixels->coverage[i] =
            stripe(sqrtf((x - t * dx) * (x - t * dx) + (y - t * dy) * (y - t * dy)), radius);
        pixels->depth[i] = a.depth + t * (b.depth - a.depth);
        pixels->along[i] = t;
        pixels->gain[i] = 1;
        pixels->gloss[i] = 0;
    }
    for (int i = 0; i < pixels->count && dash > 0; i++)
        pixels->coverage[i] *= stripe(
            fabsf(fmodf(pixels->along[i] * sqrtf(squared), dash) - 0.3F * dash), 0.3F * dash);
}

typedef struct {
    float x, y, z;
} Point;

ALWAYS_INLINE float dot(Point a, Point b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

ALWAYS_INLINE Point add_scaled(Point a, float factor, Point b) {
    return (Point){a.x + factor * b.x, a.y + factor * b.y, a.z + factor * b.z};
}

/* Casts a ray through each pixel. Where it first meets the cylinder tells which ball of the capsule
 * to take the surface from. */
ALWAYS_INLINE void cover_tube(const Stroke *stroke, Pixels *restrict pixels) {
    const Drawing *drawing = stroke->band->drawing;
    const ScreenPoint a = *stroke->a, b = *stroke->b;
    const Point axis = {b.eye[0] - a.eye[0], b.eye[1] - a.eye[1], b.eye[2] - a.eye[2]};
    const float first_radius = stroke->batch->size * a.enlargement,
                growth = stroke->batch->size * b.enlargement - first_radius;
    const float length = sqrtf(dot(axis, axis)),
                width = (float)(2 / (drawing->lens.focal[1] * drawing->height));
    /* Where it tapers, the ball that touches the surface lies a little toward the thick end. */
    const float taper = growth / (length * length + 1e-20F);
    const float left = 0.5F - (float)drawing->width / 2, top = (float)drawing->height / 2 - 0.5F;
    /* One of these is 1 and the other 0, so that the loop needs no branch. */
    const float flat = drawing->lens.orthographic, deep = 1 - flat;
    const float depth_slope = (float)stroke->band->depth_map.slope,
                depth_offset = (float)stroke->band->depth_map.offset;
    for (int i = 0, count = padded_count(pixels); i < count; i++) {
        const float x = ((float)pixels->columns[i] + left) * width,
                    y = (top - (float)pixels->rows[i]) * width;
        const Point ray = add_scaled((Point){0}, 1 / sqrtf(deep * (x * x + y * y) + 1),
                                     (Point){deep * x, deep * y, -1});
        const Point start = {a.eye[0] - flat * x, a.eye[1] - flat * y, a.eye[2]};
        const float slope = dot(axis, ray);
        const Point start_across = add_scaled(start, -dot(start, ray), ray),
                    axis_across = add_scaled(axis, -slope, ray);
        const float squared = dot(axis_across, axis_across) + 1e-20F,
                    closest = -dot(start_across, axis_across) / squared;
        float t = clamp01(closest), radius = first_radius + t * growth;
        Point miss = add_scaled(start_across, t, axis_across);
        const float scale = 1 / (width * (flat - deep * (start.z + t * axis.z)));
        const float coverage = stripe(sqrtf(dot(miss, miss)) * scale, radius * scale);

        miss = add_scaled(start_across, closest, axis_across);
        t = clamp01(closest + taper * radius -
                    slope * sqrtf(positive(radius * radius - dot(miss, miss)) / squared) /
                        (length + 1e-20F));
        radius = first_radius + t * growth;
        miss = add_scaled(start_across, t, axis_across);
        /* A pixel on the outline is shaded as its covered part is, or the rim would be jagged. */
        const float depth_squared = MAX(radius * radius - dot(miss, miss), 0.5F * radius / scale);
        const Point inward =
            add_scaled(miss, sqrtf(MIN(positive(depth_squared), radius * radius)), ray);
        const Point normal =
            add_scaled((Point){0}, -1 / sqrtf(dot(inward, inward) + 1e-30F), inward);
        const float away = inward.z - start.z - t * axis.z;
        pixels->coverage[i] = away > 0 ? coverage : 0;
        pixels->depth[i] = depth_slope * (flat * away + deep / away) + depth_offset -
                           LAYER_BIAS * (a.shade + t * (b.shade - a.shade));
        pixels->along[i] = t;
        pixels->gain[i] = glossy_gain(light_diffuse(normal.x, normal.y, normal.z), normal.z);
        pixels->gloss[i] = GLOSS * light_highlight(normal.x, normal.y, normal.z);
    }
}

/* Scales the coverage by the share of each pixel's samples that pass. Returns whether any did. */
ALWAYS_INLINE bool test_depths(const Stroke *stroke, Pixels *restrict pixels) {
    const Band *band = stroke->band;
    const float share = 1 / (float)band->samples;
    const size_t width = (size_t)band->drawing->width;
    bool any = false;
    for (int i = 0; i < pixels->count; i++) {
        const float *depths =
            band->depths.items + band_offset(band, pixels->rows[i], 0) + pixels->columns[i];
        int nearer = pixels->depth[i] <= depths[0];
        for (size_t sample = 1; sample < TRIANGLE_SAMPLES && band->samples > 1; sample++)
            nearer += pixels->depth[i] <= depths[sample * width];
        pixels->coverage[i] *=
            share * (float)(stroke->batch->test == TEST_NEARER ? nearer : band->samples - nearer);
        any |= pixels->coverage[i] > 0;
    }
    return any;
}

ALWAYS_INLINE void find_pigments(const Stroke *stroke, Pixels *restrict pixels) {
    const Batch *batch = stroke->batch;
    const Drawing *drawing = stroke->band->drawing;
    const ScreenPoint a = *stroke->a, b = *stroke->b;
    const float start = batch->primitive == TUBES ? a.enlargement : a.perspective,
                end = batch->primitive == TUBES ? b.enlargement : b.perspective;
    const int count = padded_count(pixels);
    if (batch->pigment == PIGMENT_MAP) {
        for (int i = 0; i < count; i++) {
            const float t = pixels->along[i] * end / (start + pixels->along[i] * (end - start));
            pixels->colors[i] = (uint32_t)(int32_t)(clamp01(a.shade + t * (b.shade - a.shade)) *
                                                        (COLORMAP_SIZE - 1) +
                                                    0.5F);
        }
        for (int i = 0; i < count; i++)
            pixels->colors[i] = batch->layer->gradient.map[pixels->colors[i]];
    } else if (batch->pigment == PIGMENT_PAINT) {
        Batch undimmed = *batch;
        undimmed.opacity = 1;
        for (int i = 0; i < pixels->count; i++)
            pixels->colors[i] = float4_to_color(
                segment_pigment(drawing, &undimmed, stroke->segment, pixels->along[i], start, end));
    } else {
        for (int i = 0; i < count; i++)
            pixels->colors[i] = batch->pigment == PIGMENT_INK ? batch->ink : stroke->segment->color;
    }
}

ALWAYS_INLINE float channel(PackedColor color, int index) {
    return (float)(int32_t)(color >> 8 * index & 0xFF);
}

ALWAYS_INLINE uint32_t mix_channel(float below, float above, float share, int index) {
    return (uint32_t)(int32_t)(below + (above - below) * share + 0.5F) << 8 * index;
}

/* Lights the pigments, fades them into the haze, and lays them over what is below. */
ALWAYS_INLINE void shade(const Stroke *stroke, Pixels *restrict pixels, bool opaque) {
    const PackedColor background = stroke->band->drawing->background;
    const float haze = stroke->batch->haze, opacity = stroke->batch->opacity / 255;
    for (int i = 0, count = padded_count(pixels); i < count; i++) {
        const float depth = clamp01(pixels->depth[i]), fading = haze * depth * depth;
        const float alpha =
            opaque ? 1 : pixels->coverage[i] * opacity * channel(pixels->colors[i], 3);
        PackedColor result = mix_channel(channel(pixels->below[i], 3), 255, alpha, 3);
        for (int k = 0; k < 3; k++) {
            const float bright = channel(pixels->colors[i], k) * pixels->gain[i] +
                                 255 * pixels->gloss[i],
                        lit = MIN(bright, 255.0F);
            result |= mix_channel(channel(pixels->below[i], k),
                                  lit + (channel(background, k) - lit) * fading, alpha, k);
        }
        pixels->colors[i] = result;
    }
}

/* The rim of an opaque tube is worked out here too, and kept until all that is opaque is drawn. */
ALWAYS_INLINE bool store_opaque(Band *band, const Pixels *pixels) {
    TRY(RESERVE(&band->rims, band->rims.count + LIST_SIZE));
    PackedColor *image = image_row(band->image, band->top);
    for (int i = 0; i < pixels->count; i++) {
        const size_t width = (size_t)band->drawing->width, column = (size_t)pixels->columns[i],
                     at = (size_t)(pixels->rows[i] - band->top) * width + column;
        if (pixels->coverage[i] == 1) {
            image[at] = pixels->colors[i];
            for (int sample = 0; sample < band->samples; sample++)
                band->depths.items[band_offset(band, pixels->rows[i], sample) + column] =
                    pixels->depth[i];
        } else if (pixels->coverage[i] > 0) {
            band->rims.items[band->rims.count++] =
                (Rim){(uint32_t)at, pixels->colors[i], pixels->coverage[i], pixels->depth[i]};
        }
    }
    return true;
}

ALWAYS_INLINE bool draw_pixels(const Stroke *stroke, Pixels *restrict pixels) {
    Band *band = stroke->band;
    if (stroke->batch->primitive == TUBES)
        cover_tube(stroke, pixels);
    else
        cover_line(stroke, pixels);
    if (stroke->batch->test != TEST_ALWAYS && !test_depths(stroke, pixels))
        return true;
    find_pigments(stroke, pixels);
    if (stroke->batch->blend == BLEND_OPAQUE) {
        shade(stroke, pixels, true);
        return store_opaque(band, pixels);
    }
    PackedColor *restrict image = band->image->pixels.items;
    const int width = band->image->width, count = pixels->count;
    for (int i = 0; i < count; i++)
        pixels->below[i] = image[pixels->rows[i] * width + pixels->columns[i]];
    shade(stroke, pixels, false);
    for (int i = 0; i < count; i++)
        image[pixels->rows[i] * width + pixels->columns[i]] = pixels->colors[i];
    return true;
}

/* For each row of the band, the pixels whose centres may be within reach of the segment. */
ALWAYS_INLINE void find_runs(const Stroke *stroke, int32_t *restrict starts,
                             int32_t *restrict ends) {
    const ScreenPoint a = *stroke->a, b = *stroke->b;
    const float reach = segment_reach(stroke->band->drawing, stroke->batch, stroke->segment);
    const bool level = fabsf(b.y - a.y) < 1e-2F;
    const float slope = level ? 0 : (b.x - a.x) / (b.y - a.y),
                slack = level ? 1e9F : reach * sqrtf(1 + slope * slope);
    const float left = positive(MIN(a.x, b.x) - reach),
                right = MIN(MAX(a.x, b.x) + reach, (float)stroke->band->drawing->width);
    const float top = MIN(a.y, b.y) - reach,
                bottom = MIN(MAX(a.y, b.y) + reach, (float)stroke->band->bottom);
    for (int row = 0, first = stroke->band->top; row < BAND_ROWS; row++) {
        const float y = (float)(first + row) + 0.5F, middle = a.x + (y - a.y) * slope;
        const float from = MAX(middle - slack, left), to = MIN(middle + slack, right);
        const bool crossed = (y > top) & (y < bottom) & (from < to);
        starts[row] = (int32_t)((crossed ? from : 0) + 0.5F);
        ends[row] = (int32_t)((crossed ? to : 0) + 0.5F);
    }
}

ALWAYS_INLINE bool draw_stroke(const Stroke *stroke, Pixels *restrict pixels) {
    int32_t starts[BAND_ROWS], ends[BAND_ROWS];
    find_runs(stroke, starts, ends);
    for (int row = 0, count = 0; row < BAND_ROWS;) {
        for (; row < BAND_ROWS && count <= LIST_SIZE - LANES; row += starts[row] >= ends[row]) {
            for (int lane = 0; lane < LANES; lane++) {
                pixels->columns[count + lane] = starts[row] + lane;
                pixels->rows[count + lane] = stroke->band->top + row;
            }
            count += MIN(ends[row] - starts[row], LANES);
            starts[row] += LANES;
        }
        pixels->count = count;
        TRY(draw_pixels(stroke, pixels));
        count = 0;
    }
    return true;
}

FOR_EACH_PROCESSOR static bool draw_strokes(Band *band, const Batch *batch, Span items) {
    Pixels pixels = {0};
    const Drawing *drawing = band->drawing;
    for (size_t i = 0; i < items.count; i++) {
        /* Opaque ones go from near to far, so that less is shaded only to be covered. */
        const Segment *segment =
            &drawing->segments
                 .items[items.items[batch->blend == BLEND_OPAQUE ? items.count - 1 - i : i]];
        TRY(draw_stroke(&(Stroke){band, batch, segment, &drawing->points.items[segment->ends[0]],
                                  &drawing->points.items[segment->ends[1]]},
                        &pixels));
    }
    return true;
}

bool band_draw_strokes(Band *band, const Batch *batch, Span items) {
    if (batch->blend != BLEND_RIM)
        return draw_strokes(band, batch, items);
    PackedColor *image = image_row(band->image, band->top);
    while (band->rims.count) {
        const Rim rim = band->rims.items[--band->rims.count];
        const size_t width = (size_t)band->drawing->width;
        const size_t at = band->samples == 1
                              ? rim.at
                              : rim.at / width * width * TRIANGLE_SAMPLES + rim.at % width;
        if (rim.depth <= band->depths.items[at])
            blend_pixel(&image[rim.at], float4_from_color(rim.color), rim.coverage);
    }
    return true;
}
