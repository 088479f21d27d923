/* Finds, reads or builds the shape that the user named. */
#pragma once

#include "meshing/implicit.h"
#include "reading/options.h"
#include "shape/shape.h"

/* What a run asks of a shape, which says whether it may be cut by its inequalities. */
typedef struct {
    int top_rank;       /* a generated shape is built no higher */
    int cut_count;      /* that every frame has */
    double most_built;  /* up to this many elements it is built, even where it need not be */
    bool needs_lattice; /* since elements other than its cells are named, or other shapes join it */
    bool needs_edges;   /* for a ghost */
    bool needs_uniform; /* for the types or centres of its elements */
} ShapeNeeds;

typedef struct {
    const char *name; /* a file, a bundled file or an expression; unused if there are equations */
    ReadOptions options;
    Implicit implicit;
    const char *parametric; /* NULL, or the formulas that stand in place of the name */
    ShapeNeeds needs;
} ShapeRequest;

/* The list `inputs` gains the paths of the files that it came from. */
Shape *shape_open(const ShapeRequest *request, Text *inputs, Error *error);

/* Whether a SHAPE argument can only be meant as a file, be it there or not. */
bool shape_name_is_path(const char *name);

/* Whether it can only be meant as the equation of an implicit mesh. */
bool shape_name_is_equation(const char *name);

/* Whether a shape that was opened for other needs serves these too. */
bool shape_serves(const Shape *shape, const ShapeNeeds *needs);

/* Fails if a shape that is an expression would have to be built past a limit, with ranks up to
 * `least_rank`. */
bool shape_check_size(const char *name, const ShapeNeeds *needs, int least_rank, Error *error);
