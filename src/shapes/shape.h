/* A shape as the user named it, with what every frame needs to know of it. */
#pragma once

#include "geometry/congruence.h"
#include "geometry/cutter.h"
#include "shapes/implicit.h"
#include "shapes/operations.h"

typedef struct {
    const char *name; /* a file, a bundled file or an expression; unused if there are equations */
    ReadOptions options;
    Implicit implicit;
    int top_rank; /* a generated shape is built no higher */
} ShapeRequest;

enum { TINT_COUNT = 8 };

/* Threads may share one once it has been prepared for what they do. */
typedef struct {
    Lattice lattice;
    int rank;      /* of the whole shape, which the lattice may stop short of */
    int cell_rank; /* what counts as a cell: the top rank, or the facets of a single body */
    Ball ball;
    Allowance allowance;
    double tolerance; /* see lattice_tolerance */
    double mean_edge;
    bool curved; /* a fine mesh of something smooth, rather than a polytope */
    bool has_plane;
    Vector plane[2]; /* Coxeter's */
    Text inputs;     /* the files that it came from, as a list of paths */

    uint64_t serial;  /* for its owner to tell it from earlier shapes */
    int indexed_rank; /* the top rank of the sections that `index` serves, plus 1 */
    CutIndex index;
    CellTypes types;
    bool crosses_itself;
    Bytes tints; /* for each cell, below TINT_COUNT, and unlike its neighbours' where possible */
} Shape;

Shape *shape_open(const ShapeRequest *request, Error *error);
void shape_free(Shape *shape);

bool shape_prepare_cuts(Shape *shape, int top_rank);
bool shape_prepare_types(Shape *shape);
bool shape_prepare_tints(Shape *shape);
bool shape_prepare_crossing(Shape *shape);

/* Whether a SHAPE argument can only be meant as a file, be it there or not. */
bool shape_name_is_path(const char *name);

/* Counts a shape that is an expression up to `top_rank`, and fails if it is past a limit. */
bool shape_check_size(const char *name, int top_rank, Error *error);
