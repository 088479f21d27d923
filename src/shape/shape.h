/* A lattice with what every frame needs to know of it. */
#pragma once

#include "convex/bounds.h"
#include "geometry/congruence.h"
#include "geometry/cutter.h"
#include "geometry/net/net.h"
#include "geometry/precision.h"

enum { TINT_COUNT = 8 };

typedef struct {
    Interval range; /* never of no length */
    bool has_gaps;
} FieldRange;

typedef struct {
    Lattice lattice;
    int rank;           /* of the whole shape, which the lattice may stop short of */
    int cell_rank;      /* what counts as a cell: the top rank, or the facets of a single body */
    int span_dimension; /* of the smallest flat that holds it */
    Ball ball;
    Allowance allowance;
    double tolerance; /* see lattice_tolerance */
    double mean_edge;
    double spacing;        /* the mean length of a vertex's shortest edge */
    bool has_translucency; /* among the colours of its faces or cells */
    bool has_clear_paint;  /* among those of its vertices */
    ARRAY(FieldRange) field_ranges;
    bool curved; /* a fine mesh of something smooth, rather than a polytope */
    /* How much each axis has been enlarged for drawing. Its user's coordinates are the lattice's
     * divided by these. */
    Vector stretch;
    /* If it is cut by its inequalities. Its lattice then has no more than its edges, or else just
     * two corners of a box that holds it. */
    Bounds *bounds;
    double section_faces; /* with bounds, how many a three-dimensional section through it has */
    Net *net; /* if it is slit open, and is to be unfolded; its ball then holds every stage */
    uint64_t serial; /* its owner gives each shape another */

    /* These are costly, so each is empty unless it has been asked for below. Threads may share the
     * shape once all have been. */
    int indexed_rank; /* the top rank of the sections that `index` serves, plus 1 */
    CutIndex index;
    CellTypes types;
    bool knows_crossing, crosses_itself;
    Bytes tints; /* for each cell, below TINT_COUNT, and unlike its neighbours' where possible */
} Shape;

/* Takes the lattice over, and leaves it empty. `rank` is -1 if the lattice is whole. */
Shape *shape_create(Lattice *lattice, int rank);
void shape_free(Shape *shape);

/* Takes both over. The lattice may be empty. */
Shape *shape_create_bounded(Bounds *bounds, Lattice *lattice);

/* Those of its lattice, or for its cells those of its bounds. */
size_t shape_count(const Shape *shape, int rank);

/* As lattice_center. With bounds, which must be uniform, it knows only the cells and the first
 * element of each rank. */
bool shape_center(const Shape *shape, int rank, uint32_t element, Descent *descent, double *center);

/* The values that a function takes on it. */
bool shape_find_range(const Shape *shape, const Form *form, Interval *range);

/* A copy in a space of more dimensions, which lies in its first axes. */
Shape *shape_embed(const Shape *shape, int dimension);

/* A copy with each axis enlarged by a factor. It keeps the original's types of cells. */
Shape *shape_stretch(const Shape *shape, const double *factors);

/* A copy of a mesh with roughly so many vertices, which is framed and coloured like the original.
 */
Shape *shape_coarsen(const Shape *shape, size_t vertex_count);

/* Its facets, slit open along all but a tree of hinges. */
Shape *shape_slit(const Shape *shape, Error *error);

static inline Axes shape_axes(const Shape *shape) {
    return lattice_axes(&shape->lattice);
}

/* Whether it is the hull of a table or a region, whose axes may have any units. */
static inline bool shape_is_data(const Shape *shape) {
    return shape->lattice.traits.origin == READ_FROM_FILE && shape->lattice.convex;
}

bool shape_has_colors(const Shape *shape);

bool shape_prepare_cuts(Shape *shape, int top_rank);
bool shape_prepare_types(Shape *shape);
bool shape_prepare_tints(Shape *shape);
bool shape_prepare_crossing(Shape *shape);
