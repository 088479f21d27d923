#include "render/cpu/canvas.h"

#include "render/cpu/band.h"

struct Canvas {
    Band band;
    Memberships memberships;
    ARRAY(Sets) bins; /* for each batch and band, the primitives that may touch it */
};

Canvas *canvas_create(void) {
    return calloc(1, sizeof(Canvas));
}

void canvas_free(Canvas *canvas) {
    if (!canvas)
        return;
    RELEASE(&canvas->band.depths);
    RELEASE(&canvas->band.owners);
    RELEASE(&canvas->band.veil);
    RELEASE(&canvas->band.rims);
    RELEASE(&canvas->memberships);
    for (size_t i = 0; i < canvas->bins.count; i++)
        sets_free(&canvas->bins.items[i]);
    RELEASE(&canvas->bins);
    free(canvas);
}

static bool sort_into_bands(Canvas *canvas, const Drawing *drawing, const Batch *batch,
                            Sets *bins) {
    const int bands = (drawing->height + BAND_ROWS - 1) / BAND_ROWS;
    const bool triangles = batch->primitive == TRIANGLES;
    canvas->memberships.count = 0;
    for (uint32_t item = (uint32_t)batch->first; item < batch->first + batch->count; item++) {
        const uint32_t *points = triangles ? drawing->mesh->triangles.items[item].corners
                                           : drawing->segments.items[item].ends;
        const float reach =
            triangles ? 0 : segment_reach(drawing, batch, &drawing->segments.items[item]);
        Interval rows = EMPTY_INTERVAL;
        for (int i = 0; i < (triangles ? 3 : 2); i++)
            interval_include(&rows, drawing->points.items[points[i]].y);
        const int end = ceiling_within((rows.high + reach) / BAND_ROWS, 0, bands);
        for (int band = ceiling_within((rows.low - reach) / BAND_ROWS - 1, 0, bands); band < end;
             band++)
            TRY(PUSH(&canvas->memberships, (Membership){(uint32_t)band, item}));
    }
    return sets_group(bins, &canvas->memberships, (size_t)bands);
}

FOR_EACH_PROCESSOR static bool draw_band(Canvas *canvas, size_t index) {
    Band *band = &canvas->band;
    const Drawing *drawing = band->drawing;
    band->top = (int)index * BAND_ROWS;
    band->bottom = MIN(band->top + BAND_ROWS, drawing->height);
    const PackedColor background = band->image->opaque ? drawing->background : 0;
    PackedColor *pixels = image_row(band->image, band->top);
    for (size_t i = 0, count = (size_t)(band->bottom - band->top) * (size_t)drawing->width;
         i < count; i++)
        pixels[i] = background;
    bool depths_cleared = false;
    for (size_t i = 0; i < drawing->batches.count; i++) {
        const Batch *batch = &drawing->batches.items[i];
        const Span items = sets_get(&canvas->bins.items[i], index);
        if (batch->blend != BLEND_VEIL)
            band_apply_veil(band);
        if (!items.count)
            continue;
        if (batch->test != TEST_ALWAYS && !depths_cleared) {
            for (float *depth = band->depths.items, *end = depth + band->depths.count; depth < end;
                 depth++)
                *depth = 1;
            depths_cleared = true;
        }
        if (batch->primitive == TRIANGLES)
            band_draw_triangles(band, batch, items);
        else
            TRY(band_draw_strokes(band, batch, items));
    }
    band_apply_veil(band);
    return true;
}

bool canvas_draw(Canvas *canvas, const Drawing *drawing, Image *image) {
    Band *band = &canvas->band;
    while (canvas->bins.count < drawing->batches.count)
        TRY(PUSH(&canvas->bins, (Sets){0}));
    TRY(image_resize(image, drawing->width, drawing->height));
    image->bottom_up = false;
    image->opaque = drawing->background >> 24 == 0xFF;
    band->drawing = drawing;
    band->depth_map = drawing_depth_map(drawing);
    band->rims.count = 0;
    band->image = image;
    band->samples = drawing_samples(drawing);
    const size_t pixels = BAND_ROWS * (size_t)drawing->width;
    TRY(RESIZE(&band->depths, pixels * (size_t)band->samples));
    if (band->samples > 1)
        TRY(FILL(&band->owners, band->depths.count, 0xFF) && FILL(&band->veil, pixels, 0));
    for (size_t i = 0; i < drawing->batches.count; i++)
        TRY(sort_into_bands(canvas, drawing, &drawing->batches.items[i], &canvas->bins.items[i]));
    for (size_t index = 0; index * BAND_ROWS < (size_t)drawing->height; index++)
        TRY(draw_band(canvas, index));
    return true;
}
