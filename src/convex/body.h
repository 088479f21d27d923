/* A convex shape that is known by its region, with what else can be told without building it. */
#pragma once

#include "convex/region.h"
#include "geometry/lattice.h"

/* Facets that are images of one another. */
typedef struct {
    double members, vertex_count, facet_count;
    double radius; /* from a facet's centre to its vertices */
} FacetKind;

/* All zeros is ready to be given a region. */
typedef struct {
    Region region;
    Vector rounding;
    bool numbers_facets; /* its inequalities are its facets, in the order of its lattice */

    /* These are known once it is surveyed, or from the way that it was made. */
    bool is_surveyed, is_unbounded;
    int rank;                    /* -1 if it is empty */
    Interval box[MAX_DIMENSION]; /* holds it or, if it is unbounded, is where it is shown */
    Ball ball;                   /* holds what that box has of it */
    bool is_box_given;           /* by the user, and so clips even a section that is bounded */

    bool knows_center; /* the ball is about the mean of its vertices, and through the farthest */
    double vertex_count, edge_count, mean_edge; /* 0 where they are not known */

    /* The rest is known only for a shape that is uniform, or a product of such. Each facet's centre
     * is then the foot of the perpendicular from the ball's. */
    bool is_uniform;
    Vector first_centers[RANK_COUNT]; /* of the first element of each rank */
    ARRAY(FacetKind) kinds;
    Indices kind_of;
} Body;

static inline size_t body_count_rows(const Body *body) {
    return region_count(&body->region, &body->region.inequalities);
}

static inline const double *body_row(const Body *body, size_t index) {
    return region_row(&body->region, &body->region.inequalities, index);
}

void body_free(Body *body);

/* For one that fills its space and whose ball has been set. */
void body_settle_in_ball(Body *body);

/* Finds its rank and extent by linear programs, unless it is surveyed already. */
bool body_survey(Body *body, Error *error);

/* The rest fill a body that is all zeros. */
bool body_copy(Body *copy, const Body *body);

/* The lattice must be convex. It is taken by its facets if `by_facets` is set or those are fewer
 * than its vertices, and so is one that was clipped, which must have no vertex outside its box. */
bool body_of_lattice(Body *body, const Lattice *lattice, bool by_facets);

/* The hull of the vertices. */
bool body_of_points(Body *body, const Lattice *points);

bool body_map(Body *image, const Body *body, const Affine *map);
bool body_multiply(Body *product, const Body *a, const Body *b);
