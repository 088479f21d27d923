#include "shape/follow.h"

#include "geometry/convexity.h"

bool shape_find_bearings(Shape *shape, const Lattice *lattice) {
    const int n = shape->bearing_dimension = shape->lattice.dimension;
    if (!lattice->convex || lattice_count(lattice, shape->cell_rank) !=
                                lattice_count(&shape->lattice, shape->cell_rank))
        return true;
    Halfspaces halfspaces = {0};
    bool ok = halfspaces_find(&halfspaces, lattice);
    for (size_t i = 0; ok && i < halfspaces.facets.count; i++)
        ok = APPEND(&shape->bearings, halfspaces.facets.items[i].slope, (size_t)n);
    halfspaces_free(&halfspaces);
    return ok;
}

static Cloud bearings_of(const Shape *shape) {
    const int n = MAX(shape->bearing_dimension, 1);
    return (Cloud){shape->bearings.items, shape->bearings.count / (size_t)n, n, n};
}

/* The lead has that many cells. */
static size_t find_match(const Shape *shape, const Shape *lead, size_t cell, size_t count) {
    static const double MOST_COMPARISONS = 1e8;
    const Cloud own = bearings_of(shape), others = bearings_of(lead);
    size_t best = cell % count;
    if (cell >= own.count || others.count != count || own.dimension != others.dimension ||
        (double)own.count * (double)count > MOST_COMPARISONS)
        return best;
    double least =
        vector_distance(cloud_point(own, cell), cloud_point(others, best), own.dimension);
    for (size_t other = 0; other < count && least > 1e-9; other++) {
        const double distance =
            vector_distance(cloud_point(own, cell), cloud_point(others, other), own.dimension);
        if (distance < least - 1e-9) {
            least = distance;
            best = other;
        }
    }
    return best;
}

bool shape_follow(Shape *shape, const Shape *lead) {
    const size_t count = lattice_count(&lead->lattice, lead->cell_rank);
    shape->lead = lead;
    shape->ball = lead->ball;
    if (shape->is_vast || !count || (!lead->types.type_of.count && !lead->tints.count))
        return true;
    TRY(COPY(&shape->types.types, &lead->types.types));
    shape->types.type_of.count = shape->tints.count = 0;
    for (size_t cell = 0; cell < lattice_count(&shape->lattice, shape->cell_rank); cell++) {
        const size_t match = find_match(shape, lead, cell, count);
        if (match < lead->types.type_of.count)
            TRY(PUSH(&shape->types.type_of, lead->types.type_of.items[match]));
        if (match < lead->tints.count)
            TRY(PUSH(&shape->tints, lead->tints.items[match]));
    }
    return true;
}

static double count_elements(const Shape *shape) {
    double count = 0;
    for (int rank = 0; rank < RANK_COUNT; rank++)
        count += (double)lattice_count(&shape->lattice, rank);
    return count;
}

bool shape_leads_better(const Shape *shape, const Shape *other) {
    if (shape->rank != other->rank)
        return shape->rank > other->rank;
    /* A mesh has more elements at one frame than at the next by mere chance. */
    return count_elements(shape) > (shape->curved ? 2 : 1) * count_elements(other);
}
