/* A bounded convex shape that fills its space, known by its inequalities alone. Its sections can be
 * found although its lattice could never be built. */
#pragma once

#include "geometry/lattice.h"

#include <assert.h>

/* A section by inequalities has at most this many dimensions, and the shape this many facets. */
enum { MOST_BOUNDED_SECTION = 6, MOST_BOUNDS = 4000000 };

/* Facets that are images of one another. */
typedef struct {
    double members, vertex_count, facet_count;
    double radius; /* from a facet's centre to its vertices */
} FacetKind;

/* All zeros is empty. */
typedef struct {
    int dimension;
    Doubles rows; /* for each cell a unit normal, and then the most that it may be at a point */
    Ball ball;
    Interval box[MAX_DIMENSION];
    Vector rounding;
    double mean_edge; /* NaN or 0 if it is not known */

    /* The rest is known only for a shape that is uniform, or a product of such. Each facet's centre
     * is then the foot of the perpendicular from the ball's. */
    bool is_uniform;
    double vertex_count, edge_count;
    Vector first_centers[RANK_COUNT]; /* of the first element of each rank */
    ARRAY(FacetKind) kinds;
    Indices kind_of;
} Bounds;

static inline size_t bounds_count(const Bounds *bounds) {
    assert(bounds->dimension > 0);
    return bounds->rows.count / ((size_t)bounds->dimension + 1);
}

static inline const double *bounds_row(const Bounds *bounds, size_t index) {
    return bounds->rows.items + index * ((size_t)bounds->dimension + 1);
}

/* Adds normal . x <= level, where the normal may have any length but 0. */
bool bounds_add(Bounds *bounds, const double *normal, double level);
void bounds_free(Bounds *bounds);

/* Sets the box from the ball. */
void bounds_box_ball(Bounds *bounds);

/* Sets the box and the ball by linear programs, unless the shape is empty, flat or unbounded. */
bool bounds_find_box(Bounds *bounds, bool *is_solid);

/* Takes each coordinate to factor * x + offset. The factors must be positive. */
void bounds_map(Bounds *bounds, const double *factors, const double *offsets);

bool bounds_copy(Bounds *copy, const Bounds *bounds);

/* Its facets are numbered as those of the product of lattices are. */
bool bounds_multiply(Bounds *product, const Bounds *a, const Bounds *b);
