/* Lines and tubes, with the same coverage and ray casting as shaders/host/fragment.glsl. */
#include "render/cpu/band.h"

/* How much of a pixel is covered by a stripe, whose middle is `away` pixels from the pixel's. */
static inline float stripe(float away, float radius) {
    return clamp01(MIN(away + radius, 0.5F) - MAX(away - radius, -0.5F));
}

static inline Float4 eye_of(const Projected *point) {
    return (Float4){point->eye[0], point->eye[1], point->eye[2]};
}

float segment_reach(const Drawing *drawing, const Batch *batch, const Segment *segment) {
    if (batch->primitive == LINES)
        return batch->size / 2 + 0.5F;
    float reach = 0;
    for (int i = 0; i < 2; i++) {
        const Projected *end = &drawing->points.items[segment->ends[i]];
        const float radius = batch->size * end->enlargement, away = -end->eye[2];
        const float slant = drawing->lens.orthographic ? 1
                                                       : sqrtf(dot3(eye_of(end), eye_of(end))) /
                                                             away / MAX(away - radius, 0.2F * away);
        reach =
            MAX(reach, 0.53F * radius * slant * (float)(drawing->lens.focal[1] * drawing->height));
    }
    return MIN(reach, 1e6F) + 0.6F;
}

/* The pixels whose centres may be within `reach` of a segment, row by row. */
typedef struct {
    const Projected *a, *b;
    float reach, slope, slack;
    int y, end_y, width;
    int from, to;
} Rows;

static inline Rows rows_begin(const Band *band, const Batch *batch, const Segment *segment) {
    const Projected *a = &band->drawing->points.items[segment->ends[0]],
                    *b = &band->drawing->points.items[segment->ends[1]];
    Rows rows = {.a = a,
                 .b = b,
                 .reach = segment_reach(band->drawing, batch, segment),
                 .width = band->drawing->width};
    const bool level = fabsf(b->y - a->y) < 1e-2F;
    rows.slope = level ? 0 : (b->x - a->x) / (b->y - a->y);
    rows.slack = level ? INFINITY : rows.reach * sqrtf(1 + rows.slope * rows.slope);
    rows.y = ceiling_within(MIN(a->y, b->y) - rows.reach - 0.5F, band->top, band->bottom) - 1;
    rows.end_y = ceiling_within(MAX(a->y, b->y) + rows.reach - 0.5F, band->top, band->bottom);
    return rows;
}

static inline bool rows_next(Rows *rows) {
    const float middle = rows->a->x + ((float)++rows->y + 0.5F - rows->a->y) * rows->slope;
    const float left = MIN(rows->a->x, rows->b->x) - rows->reach,
                right = MAX(rows->a->x, rows->b->x) + rows->reach;
    rows->from = ceiling_within(MAX(middle - rows->slack, left) - 0.5F, 0, rows->width);
    rows->to = ceiling_within(MIN(middle + rows->slack, right) - 0.5F, 0, rows->width);
    return rows->y < rows->end_y;
}

/* The share of a pixel's samples at which `depth` passes the test. */
static inline float share_passing(const Band *band, DepthTest test, int x, int y, float depth) {
    int nearer = 0;
    for (int sample = 0; sample < band->samples; sample++)
        nearer += depth <= band->depths.items[band_offset(band, y, sample) + (size_t)x];
    return (float)(test == TEST_NEARER ? nearer : band->samples - nearer) / (float)band->samples;
}

static void draw_line(Band *band, const Batch *batch, const Segment *segment) {
    Rows rows = rows_begin(band, batch, segment);
    const Projected a = *rows.a, b = *rows.b;
    const float dx = b.x - a.x, dy = b.y - a.y, squared = MAX(dx * dx + dy * dy, 1e-8F),
                inverse = 1 / squared;
    const float radius = batch->size / 2, dash = batch->dash;
    const bool plain = batch->pigment <= PIGMENT_OWN;
    Float4 color = segment_pigment(band->drawing, batch, segment, 0, 1, 1);
    while (rows_next(&rows)) {
        PackedColor *pixels = image_row(band->image, rows.y);
        const float y = (float)rows.y + 0.5F - a.y;
        for (int column = rows.from; column < rows.to; column++) {
            const float x = (float)column + 0.5F - a.x, t = clamp01((x * dx + y * dy) * inverse);
            float coverage =
                stripe(sqrtf((x - t * dx) * (x - t * dx) + (y - t * dy) * (y - t * dy)), radius);
            if (dash > 0)
                coverage *=
                    stripe(fabsf(fmodf(t * sqrtf(squared), dash) - 0.3F * dash), 0.3F * dash);
            const float depth = a.depth + t * (b.depth - a.depth);
            if (batch->test != TEST_ALWAYS &&
                (coverage *= share_passing(band, batch->test, column, rows.y, depth)) == 0)
                continue;
            if (!plain)
                color =
                    segment_pigment(band->drawing, batch, segment, t, a.perspective, b.perspective);
            blend_pixel(&pixels[column], haze_apply(band->drawing, batch, color, depth),
                        color[3] * coverage);
        }
    }
}

void band_draw_lines(Band *band, const Batch *batch, Span items) {
    for (size_t i = 0; i < items.count; i++)
        draw_line(band, batch, &band->drawing->segments.items[items.items[i]]);
}

typedef struct {
    Float4 start, axis;
    float radii[2], length;
    float pixel; /* its width at the target's distance */
    bool orthographic;
} Capsule;

/* A ray through a pixel, and the capsule as seen along it. */
typedef struct {
    Float4 direction, start_across, axis_across;
    float slope, squared, closest, radius;
} Sight;

static inline float cover(const Capsule *capsule, Float4 through, Sight *sight) {
    Float4 start = capsule->start;
    if (capsule->orthographic) {
        start -= (Float4){through[0], through[1]};
        sight->direction = (Float4){0, 0, -1};
    } else {
        sight->direction = through * (1 / sqrtf(dot3(through, through)));
    }
    sight->slope = dot3(capsule->axis, sight->direction);
    sight->start_across = start - dot3(start, sight->direction) * sight->direction;
    sight->axis_across = capsule->axis - sight->slope * sight->direction;
    sight->squared = MAX(dot3(sight->axis_across, sight->axis_across), 1e-20F);
    sight->closest = -dot3(sight->start_across, sight->axis_across) / sight->squared;
    const float t = clamp01(sight->closest);
    const Float4 miss = sight->start_across + t * sight->axis_across;
    const float scale =
        1 / (capsule->pixel * (capsule->orthographic ? 1 : -(start[2] + t * capsule->axis[2])));
    sight->radius = capsule->radii[0] + t * (capsule->radii[1] - capsule->radii[0]);
    return stripe(sqrtf(dot3(miss, miss)) * scale, sight->radius * scale);
}

/* Returns the share of the way along the axis, and the way from there to the surface. */
static inline float hit(const Capsule *capsule, const Sight *sight, Float4 *outward) {
    Float4 miss = sight->start_across + sight->closest * sight->axis_across;
    const float chord = sqrtf(MAX(sight->radius * sight->radius - dot3(miss, miss), 0));
    const float t =
        clamp01(sight->closest -
                chord * sight->slope / MAX(sqrtf(sight->squared) * capsule->length, 1e-20F));
    const float radius = capsule->radii[0] + t * (capsule->radii[1] - capsule->radii[0]);
    miss = sight->start_across + t * sight->axis_across;
    *outward = -miss - sight->direction * sqrtf(MAX(radius * radius - dot3(miss, miss), 0));
    return t;
}

static void draw_tube(Band *band, const Batch *batch, const Segment *segment, DepthMap map) {
    const Drawing *drawing = band->drawing;
    Rows rows = rows_begin(band, batch, segment);
    Capsule capsule = {
        .start = eye_of(rows.a),
        .axis = eye_of(rows.b) - eye_of(rows.a),
        .radii = {batch->size * rows.a->enlargement, batch->size * rows.b->enlargement},
        .pixel = (float)(2 / (drawing->lens.focal[1] * drawing->height)),
        .orthographic = drawing->lens.orthographic,
    };
    capsule.length = sqrtf(dot3(capsule.axis, capsule.axis));
    while (rows_next(&rows)) {
        PackedColor *pixels = image_row(band->image, rows.y);
        float *depths = band->depths.items + band_offset(band, rows.y, 0);
        const float y = ((float)drawing->height / 2 - (float)rows.y - 0.5F) * capsule.pixel;
        for (int x = rows.from; x < rows.to; x++) {
            Sight sight;
            const float coverage = cover(
                &capsule,
                (Float4){((float)x + 0.5F - (float)drawing->width / 2) * capsule.pixel, y, -1},
                &sight);
            if (coverage == 0 || batch->blend == (coverage < 1 ? BLEND_OPAQUE : BLEND_RIM))
                continue;
            Float4 outward;
            const float t = hit(&capsule, &sight, &outward),
                        away = -(capsule.start[2] + t * capsule.axis[2] + outward[2]);
            const float depth =
                (float)(map.slope * (capsule.orthographic ? away : 1 / away) + map.offset);
            if (away <= 0 || depth > depths[x])
                continue;
            const Float4 pigment =
                segment_pigment(drawing, batch, segment, t, capsule.radii[0], capsule.radii[1]);
            const Float4 color = light_apply(
                batch->finish, pigment, outward * (1 / sqrtf(dot3(outward, outward) + 1e-30F)));
            blend_pixel(&pixels[x], haze_apply(drawing, batch, color, depth),
                        coverage * (batch->blend == BLEND_OVER ? color[3] : 1));
            depths[x] = batch->blend == BLEND_OPAQUE ? depth : depths[x];
        }
    }
}

void band_draw_tubes(Band *band, const Batch *batch, Span items) {
    const DepthMap map = drawing_depth_map(band->drawing);
    /* Opaque ones go from near to far, so that less is shaded only to be covered. */
    for (size_t i = 0; i < items.count; i++)
        draw_tube(band, batch,
                  &band->drawing->segments
                       .items[items.items[batch->blend == BLEND_OPAQUE ? items.count - 1 - i : i]],
                  map);
}
