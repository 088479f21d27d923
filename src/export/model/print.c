#include "export/model/print.h"

#include "drawing/projection.h"

/* Printers break anything much thinner, in millimetres. */
static const double LEAST_STRUT = 1.2;

/* `radii` may be NULL. */
static double longest_side(const Model *model, const double *radii, double scale, Interval box[3]) {
    double longest = 0;
    for (int k = 0; k < 3; k++) {
        box[k] = EMPTY_INTERVAL;
        for (size_t i = 0; i < model->vertex_colors.count; i++) {
            interval_include(&box[k], scale * model_position(model, i)[k] -
                                          (radii ? BALL_RATIO * fmax(radii[i], 0) : 0));
            interval_include(&box[k], scale * model_position(model, i)[k] +
                                          (radii ? BALL_RATIO * fmax(radii[i], 0) : 0));
        }
        longest = fmax(longest, box[k].high - box[k].low);
    }
    return longest;
}

bool print_size_struts(Model *points, Doubles *radii, double size, double width, Error *error) {
    Interval box[3];
    const double extent = longest_side(points, NULL, 1, box);
    Doubles natural = {0};
    TRY(COPY(&natural, radii));
    double scale = extent > 0 ? size / extent : 1;
    for (int round = 0; round < 40 && scale > 0; round++) {
        for (size_t i = 0; i < radii->count; i++) {
            const double suited = fmax(natural.items[i] * scale, fmin(LEAST_STRUT, size / 50) / 2);
            if (natural.items[i] >= 0)
                radii->items[i] = isnan(width) ? suited : width / 2;
        }
        scale +=
            extent > 0 ? (size - longest_side(points, radii->items, scale, box)) / extent / 2 : 0;
    }
    RELEASE(&natural);
    if (!(scale > 0))
        return FAIL_USAGE(error, "struts %g mm wide do not fit in a print of %g mm", width, size);
    for (size_t i = 0; i < points->positions.count; i++)
        points->positions.items[i] *= scale;
    return true;
}

void print_place_on_bed(Model *model, double size) {
    Interval box[3];
    const double scale = size / longest_side(model, NULL, 1, box);
    for (size_t i = 0; i < model->positions.count; i++)
        model->positions.items[i] = (model->positions.items[i] - box[i % 3].low) * scale;
}
