#include "hull/hull.h"

#include "hull/choice.h"

#include <assert.h>

/* Whether the numbers are all that was meant: integers, fractions and a few typed decimals. */
static bool is_exact(const Lattice *points, const HullOptions *options) {
    if (options->precision == PRECISION_EXACT)
        return true;
    for (int axis = 0; axis < points->dimension; axis++)
        if (points->rounding[axis] > 0 ||
            (options->suspected_rounding && options->suspected_rounding[axis] > 0))
            return false;
    const Span fractions = options->fractions ? SPAN(options->fractions->places) : (Span){0};
    for (size_t i = 0; i < points->coordinates.count; i++) {
        const double value = points->coordinates.items[i];
        if (value != floor(value) && !is_short_decimal(value) &&
            span_find(fractions, (uint32_t)i) == fractions.count)
            return false;
    }
    return true;
}

static void add_reading(HullQuestion *question, const double *units) {
    double *doubts = question->doubts[question->reading_count++];
    cloud_noise(question->points, HULL_NOISE, doubts);
    for (int axis = 0; axis < question->points.dimension; axis++)
        doubts[axis] = fmax(doubts[axis] + units[axis] / 2, LEAST_DOUBT);
}

/* Sets `units` to the suspected ones where those are coarser, and says whether any is. */
static bool suspect_rounding(const Lattice *points, const HullOptions *options, double *units) {
    bool is_coarser = false;
    for (int axis = 0; axis < points->dimension && options->suspected_rounding; axis++) {
        units[axis] = fmax(options->suspected_rounding[axis], points->rounding[axis]);
        is_coarser |= units[axis] > 2 * points->rounding[axis];
    }
    return is_coarser && options->precision == PRECISION_AUTO;
}

/* Whether some axes have all the digits of a double, and others seem rounded. A program that prints
 * numbers as short as they can be gives that too, where an axis holds only round ones. */
static bool has_long_and_short_axes(const Lattice *points) {
    Vector noise;
    cloud_noise(lattice_cloud(points), HULL_NOISE, noise);
    bool has_long = false, has_short = false;
    for (int axis = 0; axis < points->dimension; axis++) {
        has_long |= points->rounding[axis] > 0 && points->rounding[axis] < noise[axis];
        has_short |= points->rounding[axis] > noise[axis];
    }
    return has_long && has_short;
}

bool hull_of_points(Lattice *hull, const Lattice *points, const HullOptions *options,
                    Error *error) {
    lattice_reset(hull, points->dimension);
    if (!points->vertex_count)
        return true;
    HullQuestion question = {
        .rows = rows_of_points(lattice_cloud(points), options->fractions),
        .points = lattice_cloud(points),
        .is_trusted = options->precision == PRECISION_GIVEN,
        .may_flatten = true,
        .observer = options->observer,
    };
    Vector suspected = {0};
    const bool is_suspected = suspect_rounding(points, options, suspected);
    if (is_suspected)
        add_reading(&question, suspected);
    if (!is_exact(points, options))
        add_reading(&question, points->rounding);
    const int unrounded = question.reading_count;
    if (options->precision == PRECISION_AUTO && has_long_and_short_axes(points))
        add_reading(&question, (Vector){0});

    HullAnswer answer = {0};
    bool ok = true;
    for (bool is_polytope = false; ok && !is_polytope; question.must_not_merge = true) {
        ok = hull_choose(&question, &answer, error) &&
             hull_from_supports(hull, points, &answer.supports, &is_polytope, error);
        assert(!ok || is_polytope || answer.is_merged);
    }
    if (is_suspected && answer.reading == 0)
        vector_copy(hull->rounding, suspected, points->dimension);
    if (answer.reading == unrounded)
        vector_copy(hull->rounding, (Vector){0}, points->dimension);
    if (ok && question.is_trusted && question.reading_count && !answer.is_merged &&
        hull->vertex_count > 1)
        observer_warn(options->observer,
                      "the points are too dense for --precision to leave clear facets, so this is "
                      "the hull of the numbers as written");
    hull_answer_free(&answer);
    return ok;
}
