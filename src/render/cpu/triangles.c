/* A sample is inside a triangle from its left side up to, but not including, its right, and from
 * its top likewise to its bottom. A side's crossing is always worked out from its upper end, so two
 * triangles that share it get the same number, and leave neither a crack nor a double cover. */
#include "render/cpu/band.h"
#include "render/screen_triangle.h"

/* The usual rotated grid. */
static const float SAMPLE_X[TRIANGLE_SAMPLES] = {0.375F, 0.875F, 0.125F, 0.625F};
static const float SAMPLE_Y[TRIANGLE_SAMPLES] = {0.875F, 0.625F, 0.375F, 0.125F};

typedef struct {
    double x, y, slope;
} Side;

typedef struct {
    Side whole, upper, lower;
    double bottom;
    int first_row, end_row;
} Outline;

typedef struct {
    int from, to;
} Run;

static Side side_between(const ScreenPoint *a, const ScreenPoint *b) {
    return (Side){a->x, a->y, b->y > a->y ? ((double)b->x - a->x) / ((double)b->y - a->y) : 0};
}

static Outline outline_of(const Band *band, const ScreenTriangle *triangle) {
    const ScreenPoint *a = triangle->corners[0], *b = triangle->corners[1],
                      *c = triangle->corners[2];
    if (a->y > b->y)
        SWAP(const ScreenPoint *, a, b);
    if (b->y > c->y)
        SWAP(const ScreenPoint *, b, c);
    if (a->y > b->y)
        SWAP(const ScreenPoint *, a, b);
    return (Outline){side_between(a, c),
                     side_between(a, b),
                     side_between(b, c),
                     c->y,
                     ceiling_within(a->y - 1.0, band->top, band->bottom),
                     ceiling_within(c->y, band->top, band->bottom)};
}

static inline Run run_of(const Outline *outline, int row, int sample, int width) {
    const double y = row + (double)SAMPLE_Y[sample];
    if (y < outline->whole.y || y >= outline->bottom)
        return (Run){0, 0};
    const Side *part = y < outline->lower.y ? &outline->upper : &outline->lower;
    const double a = outline->whole.x + (y - outline->whole.y) * outline->whole.slope,
                 b = part->x + (y - part->y) * part->slope;
    return (Run){ceiling_within(MIN(a, b) - SAMPLE_X[sample], 0, width),
                 ceiling_within(MAX(a, b) - SAMPLE_X[sample], 0, width)};
}

static inline void widen(Run *run, Run part) {
    if (part.from < part.to)
        *run = (Run){MIN(run->from, part.from), MAX(run->to, part.to)};
}

static void claim_samples(Band *band, const ScreenTriangle *triangle, uint32_t index,
                          Run *touched) {
    const Outline outline = outline_of(band, triangle);
    const float slope = triangle->depth_slope[0];
    for (int y = outline.first_row; y < outline.end_row; y++) {
        for (int sample = 0; sample < TRIANGLE_SAMPLES; sample++) {
            const Run run = run_of(&outline, y, sample, band->drawing->width);
            float *restrict depths = band->depths.items + band_offset(band, y, sample) + run.from;
            uint32_t *restrict owners =
                band->owners.items + band_offset(band, y, sample) + run.from;
            const float start =
                screen_triangle_depth(triangle, (float)run.from + SAMPLE_X[sample],
                                      (float)y + SAMPLE_Y[sample], band->drawing->face_offset);
            /* Selections, not branches, so that the compiler makes vector code of it. */
            for (int i = 0; i < run.to - run.from; i++) {
                const float unheld = start + (float)i * slope, depth = MIN(unheld, 1),
                            old = depths[i];
                const uint32_t nearer = 0U - (depth <= old);
                owners[i] = (index & nearer) | (owners[i] & ~nearer);
                depths[i] = MIN(depth, old);
            }
            widen(touched, run);
        }
    }
}

/* Remembers the last triangles met, since neighbouring samples mostly share them. */
typedef struct {
    const Band *band;
    const Batch *batch;
    uint32_t indices[16];
    ScreenTriangle triangles[16];
} Shader;

static inline const ScreenTriangle *find_triangle(Shader *shader, uint32_t index) {
    const size_t slot = index % LENGTH(shader->indices);
    if (shader->indices[slot] != index) {
        shader->indices[slot] = index;
        screen_triangle_place(&shader->triangles[slot], shader->band->drawing, shader->batch,
                              index);
        screen_triangle_paint(&shader->triangles[slot]);
    }
    return &shader->triangles[slot];
}

static inline Float4 shade(Shader *shader, uint32_t index, int x, int y, PackedColor below) {
    if (index == NO_INDEX)
        return float4_from_color(below);
    Float4 color =
        screen_triangle_color(find_triangle(shader, index), (float)x + 0.5F, (float)y + 0.5F);
    color[3] = 1;
    return color;
}

static void shade_row(Shader *shader, int y, Run run) {
    const Band *band = shader->band;
    const size_t width = (size_t)band->drawing->width;
    const uint32_t *owners = band->owners.items + band_offset(band, y, 0);
    PackedColor *pixels = image_row(band->image, y), plain = 0;
    uint32_t plain_owner = NO_INDEX;
    for (int x = run.from; x < run.to; x++) {
        const uint32_t *own = owners + x, first = own[0];
        if (first == own[width] && first == own[2 * width] && first == own[3 * width]) {
            if (first != plain_owner && first != NO_INDEX) {
                plain = float4_to_color(shade(shader, first, x, y, 0));
                plain_owner = find_triangle(shader, first)->is_plain ? first : NO_INDEX;
            }
            pixels[x] = first == NO_INDEX ? pixels[x] : plain;
            continue;
        }
        Float4 color = shade(shader, first, x, y, pixels[x]), sum = color;
        for (size_t sample = 1; sample < TRIANGLE_SAMPLES; sample++) {
            if (own[sample * width] != own[(sample - 1) * width])
                color = shade(shader, own[sample * width], x, y, pixels[x]);
            sum += color;
        }
        pixels[x] = float4_to_color(sum * (1.0F / TRIANGLE_SAMPLES));
    }
}

/* Visibility first, so that only what is seen gets shaded. */
static void draw_opaque(Band *band, const Batch *batch, Span items) {
    Run touched = {band->drawing->width, 0};
    for (size_t i = 0; i < items.count; i++) {
        ScreenTriangle triangle;
        if (screen_triangle_place(&triangle, band->drawing, batch, items.items[i]))
            claim_samples(band, &triangle, items.items[i], &touched);
    }
    if (touched.from >= touched.to)
        return;
    Shader shader;
    shader.band = band;
    shader.batch = batch;
    memset(shader.indices, 0xFF, sizeof shader.indices);
    for (int y = band->top; y < band->bottom; y++) {
        if (batch->blend == BLEND_OPAQUE)
            shade_row(&shader, y, touched);
        for (int sample = 0; sample < TRIANGLE_SAMPLES; sample++)
            memset(band->owners.items + band_offset(band, y, sample) + touched.from, 0xFF,
                   (size_t)(touched.to - touched.from) * sizeof(uint32_t));
    }
}

/* A colour weighted by its optical depth, which adds up in any order. */
static inline Float4 optical_depth(Float4 color) {
    const float depth = -logf(1 - MIN(color[3], 0.995F));
    color[3] = 1;
    return color * depth;
}

static inline bool is_in_front(const Band *band, const ScreenTriangle *triangle, int x, int y,
                               int sample) {
    const float depth =
        screen_triangle_depth(triangle, (float)x + SAMPLE_X[sample], (float)y + SAMPLE_Y[sample],
                              band->drawing->face_offset);
    return MIN(depth, 1) <= band->depths.items[band_offset(band, y, sample) + (size_t)x];
}

static void add_to_veil(Band *band, const ScreenTriangle *triangle, Run *touched) {
    const Outline outline = outline_of(band, triangle);
    const int width = band->drawing->width;
    const bool is_tested = triangle->batch->test == TEST_NEARER;
    const Float4 plain = triangle->is_plain ? optical_depth(triangle->plain) : (Float4){0};
    for (int y = outline.first_row; y < outline.end_row; y++) {
        Run runs[TRIANGLE_SAMPLES], any = {width, 0};
        for (int sample = 0; sample < TRIANGLE_SAMPLES; sample++)
            widen(&any, runs[sample] = run_of(&outline, y, sample, width));
        Float4 *veil = band->veil.items + (size_t)(y - band->top) * (size_t)width;
        for (int x = any.from; x < any.to; x++) {
            int covered = 0;
            for (int sample = 0; sample < TRIANGLE_SAMPLES; sample++)
                covered += x >= runs[sample].from && x < runs[sample].to &&
                           (!is_tested || is_in_front(band, triangle, x, y, sample));
            const Float4 layer =
                triangle->is_plain ? plain
                                   : optical_depth(screen_triangle_color(triangle, (float)x + 0.5F,
                                                                         (float)y + 0.5F));
            veil[x] += layer * ((float)covered / TRIANGLE_SAMPLES);
        }
        widen(touched, any);
    }
}

static void draw_veil(Band *band, const Batch *batch, Span items) {
    Run touched = {band->drawing->width, 0};
    widen(&touched, (Run){band->veil_from, band->veil_to});
    for (size_t i = 0; i < items.count; i++) {
        ScreenTriangle triangle;
        if (screen_triangle_place(&triangle, band->drawing, batch, items.items[i])) {
            screen_triangle_paint(&triangle);
            add_to_veil(band, &triangle, &touched);
        }
    }
    band->veil_from = touched.from;
    band->veil_to = touched.to;
}

void band_apply_veil(Band *band) {
    const Run touched = {band->veil_from, band->veil_to};
    band->veil_from = band->veil_to = 0;
    for (int y = band->top; y < band->bottom && touched.from < touched.to; y++) {
        Float4 *veil = band->veil.items + (size_t)(y - band->top) * (size_t)band->drawing->width;
        for (int x = touched.from; x < touched.to; x++) {
            if (veil[x][3] > 0)
                blend_pixel(&image_row(band->image, y)[x], veil[x] / veil[x][3],
                            1 - expf(-veil[x][3]));
            veil[x] = (Float4){0};
        }
    }
}

void band_draw_triangles(Band *band, const Batch *batch, Span items) {
    if (batch->blend == BLEND_VEIL)
        draw_veil(band, batch, items);
    else
        draw_opaque(band, batch, items);
}
