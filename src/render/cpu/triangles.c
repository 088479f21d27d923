/* Opaque triangles first set the depths, so that only what is seen gets shaded. Then each triangle
 * is shaded once for each pixel, and added to the band's sums by the share of the samples that it
 * has there.
 *
 * A sample is inside a triangle from its left side up to, but not including, its right, and from
 * its top likewise to its bottom. A side's crossing is always worked out from its upper end, so two
 * triangles that share it get the same number, and leave neither a crack nor a double cover. */
#include "render/cpu/band.h"
#include "render/screen_triangle.h"

/* The usual rotated grid, from the top down, for two rows. */
static const float SAMPLE_X[LANES] = {0.625F, 0.125F, 0.875F, 0.375F,
                                      0.625F, 0.125F, 0.875F, 0.375F};
static const float SAMPLE_Y[LANES] = {0.125F, 0.375F, 0.625F, 0.875F,
                                      1.125F, 1.375F, 1.625F, 1.875F};

typedef struct {
    float x, y, slope;
} Side;

/* What a triangle covers of a band: a run of columns for each sample of each row. */
typedef struct {
    int first_row, row_count;
    int32_t from[BAND_ROWS * TRIANGLE_SAMPLES], to[BAND_ROWS * TRIANGLE_SAMPLES];
    float depths[BAND_ROWS * TRIANGLE_SAMPLES]; /* where each would be in the column `origin` */
    float depth_slope;
    int origin;
} Cover;

ALWAYS_INLINE Side side_between(const ScreenPoint *a, const ScreenPoint *b) {
    return (Side){a->x, a->y, (b->x - a->x) / MAX(b->y - a->y, 1e-20F)};
}

ALWAYS_INLINE void find_cover(const Band *band, const ScreenTriangle *triangle,
                              Cover *restrict cover) {
    const ScreenPoint *a = triangle->corners[0], *b = triangle->corners[1],
                      *c = triangle->corners[2];
    if (a->y > b->y)
        SWAP(const ScreenPoint *, a, b);
    if (b->y > c->y)
        SWAP(const ScreenPoint *, b, c);
    if (a->y > b->y)
        SWAP(const ScreenPoint *, a, b);
    const Side whole = side_between(a, c), upper = side_between(a, b), lower = side_between(b, c);
    const int top = ceiling_within(a->y - 1, band->top, band->bottom), left = band->columns.from,
              right = MIN(band->columns.to, band->drawing->width);
    cover->first_row = top;
    cover->row_count = ceiling_within(c->y, band->top, band->bottom) - top;
    cover->origin = ceiling_within(b->x, left, right);
    cover->depth_slope = triangle->depth_slope[0];
    const float bottom = c->y, across = triangle->depth_slope[0], down = triangle->depth_slope[1],
                depth = screen_triangle_depth(triangle, (float)cover->origin, (float)top,
                                              band->drawing->face_offset);
    for (int row = 0; row < cover->row_count; row += LANES / TRIANGLE_SAMPLES) {
        FOR_EACH_LANE {
            const float y = (float)(top + row) + SAMPLE_Y[lane];
            const float above = upper.x + (y - upper.y) * upper.slope,
                        below = lower.x + (y - lower.y) * lower.slope;
            const float one = whole.x + (y - whole.y) * whole.slope,
                        other = y < lower.y ? above : below;
            const int first = ceiling_within(one - SAMPLE_X[lane], left, right),
                      second = ceiling_within(other - SAMPLE_X[lane], left, right);
            const int from = MIN(first, second), to = MAX(first, second);
            const bool is_crossed = (y >= whole.y) & (y < bottom) & (from < to);
            const int place = row * TRIANGLE_SAMPLES + lane;
            cover->from[place] = is_crossed ? from : right;
            cover->to[place] = is_crossed ? to : left;
            cover->depths[place] =
                depth + SAMPLE_X[lane] * across + ((float)row + SAMPLE_Y[lane]) * down;
        }
    }
}

ALWAYS_INLINE Run cover_row(const Cover *cover, int row) {
    Run run = EMPTY_RUN;
    for (int place = row * TRIANGLE_SAMPLES; place < (row + 1) * TRIANGLE_SAMPLES; place++)
        run_include(&run, (Run){cover->from[place], cover->to[place]});
    return run;
}

ALWAYS_INLINE bool cover_has(const Cover *cover, int place, int x) {
    return (x >= cover->from[place]) & (x < cover->to[place]);
}

ALWAYS_INLINE float cover_depth(const Cover *cover, int place, int x) {
    const float depth = cover->depths[place] + (float)(x - cover->origin) * cover->depth_slope;
    return clamp01(depth);
}

ALWAYS_INLINE void keep_nearer(const Cover *restrict cover, int place, int x,
                               float *restrict depths) {
    FOR_EACH_LANE {
        const float depth = cover_depth(cover, place, x + lane),
                    own = cover_has(cover, place, x + lane) ? depth : 1, old = depths[lane];
        depths[lane] = at_most(own, old);
    }
}

FOR_EACH_PROCESSOR static void set_depths(Band *band, const Batch *batch, Span items) {
    for (size_t i = 0; i < items.count; i++) {
        ScreenTriangle triangle;
        if (!screen_triangle_place(&triangle, band->drawing, batch, items.items[i]))
            continue;
        Cover cover;
        find_cover(band, &triangle, &cover);
        for (int row = 0; row < cover.row_count; row++) {
            const Run run = cover_row(&cover, row);
            float *depths = band->depths.items + band_offset(band, 0, cover.first_row + row);
            for (int x = run.from; x < run.to; x += LANES)
                for (int sample = 0; sample < TRIANGLE_SAMPLES; sample++)
                    keep_nearer(&cover, row * TRIANGLE_SAMPLES + sample, x,
                                depths + (ptrdiff_t)sample * band->plane_size + x);
        }
    }
}

/* The pixels of one triangle that wait to be shaded. */
typedef struct {
    PixelList list;
    float coverage[LIST_ROOM], blurred[LIST_ROOM];
    Colors colors;
} Fragments;

/* The natural logarithm, to six digits. The C library's has no vector form, and its last digit
 * depends on the processor. */
ALWAYS_INLINE float logarithm(float value) {
    const int32_t root_half = 0x3F3504F3, exponent = (float_bits(value) - root_half) >> 23;
    value = float_from_bits(float_bits(value) - exponent * (1 << 23));
    const float s = (value - 1) / (value + 1), square = s * s;
    return (float)exponent * 0.6931472F + s * (2 + square * (2 / 3.0F + square * 0.4F));
}

/* exp(-depth), likewise. */
ALWAYS_INLINE float transmittance(float depth) {
    const float t = at_most(depth, 16) * (1 / 16.0F);
    float power = 1 / (1 + t * (1 + t * (0.5F + t * (1 / 6.0F + t * (1 / 24.0F)))));
    for (int i = 0; i < 4; i++)
        power *= power;
    return power;
}

/* A veil's colour is weighted by its optical depth, which adds up in any order. */
ALWAYS_INLINE void weigh_by_optical_depth(Fragments *restrict fragments) {
    for (int i = 0, count = padded_count(&fragments->list.places); i < count; i++)
        fragments->coverage[i] *= -logarithm(1 - at_most(fragments->colors.channels[3][i], 0.995F));
}

ALWAYS_INLINE void add_piece(const Fragments *restrict fragments, Piece piece, float most,
                             float *restrict red, float *restrict green, float *restrict blue,
                             float *restrict weights) {
    FOR_EACH_LANE {
        const int place = piece.place + lane;
        const float room = most - weights[lane], wanted = fragments->coverage[place],
                    allowed = at_most(room, wanted), weight = lane < piece.length ? allowed : 0;
        red[lane] += weight * fragments->colors.channels[0][place];
        green[lane] += weight * fragments->colors.channels[1][place];
        blue[lane] += weight * fragments->colors.channels[2][place];
        weights[lane] += weight;
    }
}

ALWAYS_INLINE void add_fragments(Band *band, const ScreenTriangle *triangle,
                                 Fragments *restrict fragments) {
    PixelList *list = &fragments->list;
    if (triangle->batch->has_shadows)
        pixel_list_read(list, band->blurred.items, fragments->blurred);
    screen_triangle_shade(triangle, &list->places, fragments->blurred, &fragments->colors);
    const bool is_veil = triangle->batch->blend == BLEND_VEIL;
    if (is_veil)
        weigh_by_optical_depth(fragments);
    const ptrdiff_t plane = band->plane_size;
    for (int i = 0; i < list->piece_count; i++) {
        float *sums = band->sums.items + list->pieces[i].offset;
        add_piece(fragments, list->pieces[i], is_veil ? INFINITY : 1, sums, sums + plane,
                  sums + 2 * plane, sums + 3 * plane);
    }
    pixel_list_clear(list);
}

/* The share of each pixel's samples that the triangle has. Returns whether it has any. */
ALWAYS_INLINE bool measure_coverage(const Band *band, const Cover *restrict cover, int row, int x,
                                    bool is_tested, float *restrict coverage) {
    const float *restrict depths =
        band->depths.items + band_offset(band, x, cover->first_row + row);
    const int plane = band->plane_size;
    int any = 0;
    FOR_EACH_LANE {
        int covered = 0;
        for (int sample = 0; sample < TRIANGLE_SAMPLES; sample++) {
            const int place = row * TRIANGLE_SAMPLES + sample;
            const bool is_seen =
                !is_tested || cover_depth(cover, place, x + lane) <= depths[sample * plane + lane];
            covered += cover_has(cover, place, x + lane) & is_seen;
        }
        coverage[lane] = (float)covered * (1.0F / TRIANGLE_SAMPLES);
        any |= covered;
    }
    return any;
}

ALWAYS_INLINE void add_triangle(Band *band, const ScreenTriangle *triangle, bool is_tested,
                                Fragments *restrict fragments) {
    Cover cover;
    find_cover(band, triangle, &cover);
    PixelList *list = &fragments->list;
    for (int row = 0; row < cover.row_count; row++) {
        const Run run = cover_row(&cover, row);
        run_include(&band->summed, run);
        for (int x = run.from; x < run.to; x += LANES) {
            if (!measure_coverage(band, &cover, row, x, is_tested,
                                  fragments->coverage + list->places.count))
                continue;
            pixel_list_add(list, band, x, cover.first_row + row, MIN(run.to - x, LANES));
            if (pixel_list_is_full(list))
                add_fragments(band, triangle, fragments);
        }
    }
    if (list->piece_count)
        add_fragments(band, triangle, fragments);
}

/* Of opaque triangles at one depth the last shows, so it is the first to take its share. */
FOR_EACH_PROCESSOR static void add_triangles(Band *band, const Batch *batch, Span items) {
    Fragments fragments = {0};
    for (size_t i = items.count; i-- > 0;) {
        ScreenTriangle triangle;
        if (!screen_triangle_place(&triangle, band->drawing, batch, items.items[i]))
            continue;
        if (batch->test == TEST_NEARER)
            add_triangle(band, &triangle, true, &fragments);
        else
            add_triangle(band, &triangle, false, &fragments);
    }
}

ALWAYS_INLINE void apply_row(int count, bool is_veil, PackedColor *restrict colors,
                             const float *restrict sums, ptrdiff_t plane) {
    for (int x = 0; x < count; x++) {
        const float weight = sums[3 * plane + x], scale = 255 / (weight + 1e-20F),
                    alpha = is_veil ? 1 - transmittance(weight) : weight;
        PackedColor result = mix_channel(channel(colors[x], 3), 255, alpha, 3);
        for (int k = 0; k < 3; k++)
            result |= mix_channel(channel(colors[x], k), sums[k * plane + x] * scale, alpha, k);
        colors[x] = result;
    }
}

/* Lays the sums over the colours, and empties them. */
FOR_EACH_PROCESSOR static void apply_sums(Band *band, bool is_veil) {
    const Run run = band->summed;
    const ptrdiff_t plane = band->plane_size;
    for (int y = band->top; y < band->bottom && run.from < run.to; y++) {
        PackedColor *colors = band->colors.items + band_offset(band, run.from, y);
        float *sums = band->sums.items + band_offset(band, run.from, y);
        if (is_veil)
            apply_row(run.to - run.from, true, colors, sums, plane);
        else
            apply_row(run.to - run.from, false, colors, sums, plane);
        for (int k = 0; k < 4; k++)
            memset(sums + k * plane, 0, (size_t)(run.to - run.from) * sizeof *sums);
    }
    band->summed = EMPTY_RUN;
}

void band_apply_veil(Band *band) {
    apply_sums(band, true);
}

void band_set_depths(Band *band, const Batch *batch, Span items) {
    set_depths(band, batch, items);
}

void band_shade_triangles(Band *band, const Batch *batch, Span items) {
    if (items.count)
        add_triangles(band, batch, items);
    if (batch->blend == BLEND_OPAQUE)
        apply_sums(band, false);
}
