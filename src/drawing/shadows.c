#include "drawing/shadows.h"

/* The squares across the picture's shorter side, and how many of them one pass of the blur reaches
 * to each side. */
enum { SQUARES = 144, REACH = 5, BLURS = 3 };

static float side_of(const float a[2], const float b[2], float x, float y) {
    return (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]);
}

static void add_triangle(Shadows *shadows, const Drawing *drawing, const Triangle *triangle) {
    float corners[3][2], depths[3], low[2] = {INFINITY, INFINITY}, high[2] = {0};
    for (int i = 0; i < 3; i++) {
        const ScreenPoint *point = &drawing->points.items[triangle->corners[i]];
        corners[i][0] = point->x / shadows->cell - 0.5F;
        corners[i][1] = point->y / shadows->cell - 0.5F;
        depths[i] = point->depth;
        for (int k = 0; k < 2; k++) {
            low[k] = MIN(low[k], corners[i][k]);
            high[k] = MAX(high[k], corners[i][k]);
        }
    }
    const int left = (int)ceilf(MAX(low[0], 0.0F)), right = MIN((int)high[0], shadows->columns - 1),
              top = (int)ceilf(MAX(low[1], 0.0F)), bottom = MIN((int)high[1], shadows->rows - 1);
    const float area = side_of(corners[0], corners[1], corners[2][0], corners[2][1]);
    for (int y = top; y <= bottom && area != 0; y++) {
        for (int x = left; x <= right; x++) {
            const float first = side_of(corners[1], corners[2], (float)x, (float)y) / area,
                        second = side_of(corners[2], corners[0], (float)x, (float)y) / area,
                        third = 1 - first - second;
            float *depth = &shadows->depths.items[y * shadows->columns + x];
            if (MIN(MIN(first, second), third) >= -1e-5F)
                *depth = MIN(*depth, first * depths[0] + second * depths[1] + third * depths[2]);
        }
    }
}

/* Blurs each row, and writes it as a column. Beyond the picture its border is taken to go on. */
static void blur_across(const float *from, float *to, int columns, int rows) {
    for (int y = 0; y < rows; y++, from += columns) {
        double sum = 0;
        for (int x = -REACH - 1; x < REACH; x++)
            sum += from[CLAMP(x, 0, columns - 1)];
        for (int x = 0; x < columns; x++) {
            sum += from[MIN(x + REACH, columns - 1)] - from[MAX(x - REACH - 1, 0)];
            to[x * rows + y] = (float)(sum * (1.0 / (2 * REACH + 1)));
        }
    }
}

static bool begin(Shadows *shadows, const Drawing *drawing) {
    shadows->cell = fmaxf((float)MIN(drawing->width, drawing->height) / SQUARES,
                          (float)MAX(drawing->width, drawing->height) / (4 * SQUARES));
    shadows->columns = (int)((float)drawing->width / shadows->cell) + 2;
    shadows->rows = (int)((float)drawing->height / shadows->cell) + 2;
    /* A hollow counts by its depth as a share of the blur's width. */
    const double blur = 2.0 * REACH * shadows->cell / drawing->height * 2 / drawing->lens.focal[1];
    shadows->strength = (float)(0.9 * (drawing->distances.high - drawing->distances.low) / blur);
    const size_t count = (size_t)shadows->columns * (size_t)shadows->rows;
    TRY(RESIZE(&shadows->depths, count) && RESIZE(&shadows->scratch, count));
    for (size_t i = 0; i < count; i++)
        shadows->depths.items[i] = 1;
    return true;
}

bool shadows_cast(Drawing *drawing) {
    Shadows *shadows = &drawing->shadows;
    const Batch *batches = drawing->batches.items;
    shadows->depths.count = 0;
    for (const Batch *batch = batches; batch < batches + drawing->batches.count; batch++) {
        if (batch->has_shadows && !shadows->depths.count)
            TRY(begin(shadows, drawing));
        for (size_t i = 0; i < batch->count && batch->has_shadows; i++)
            add_triangle(shadows, drawing, &drawing->mesh->triangles.items[batch->first + i]);
    }
    for (int i = 0; i < BLURS && shadows->depths.count; i++) {
        blur_across(shadows->depths.items, shadows->scratch.items, shadows->columns, shadows->rows);
        blur_across(shadows->scratch.items, shadows->depths.items, shadows->rows, shadows->columns);
    }
    return true;
}

float shadows_depth_at(const Shadows *shadows, float x, float y) {
    const float across = CLAMP(x / shadows->cell - 0.5F, 0, (float)shadows->columns - 1.001F),
                down = CLAMP(y / shadows->cell - 0.5F, 0, (float)shadows->rows - 1.001F);
    const float *above = shadows->depths.items + (ptrdiff_t)down * shadows->columns + (int)across,
                *below = above + shadows->columns;
    const float right = across - floorf(across), upper = above[0] + right * (above[1] - above[0]),
                lower = below[0] + right * (below[1] - below[0]);
    return upper + (down - floorf(down)) * (lower - upper);
}
