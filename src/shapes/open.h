/* Finds, reads or builds the shape that the user named. */
#pragma once

#include "geometry/shape.h"
#include "shapes/implicit.h"

typedef struct {
    const char *name; /* a file, a bundled file or an expression; unused if there are equations */
    ReadOptions options;
    Implicit implicit;
    const char *parametric; /* NULL, or the formulas that stand in place of the name */
    int top_rank;           /* a generated shape is built no higher */
} ShapeRequest;

/* The list `inputs` gains the paths of the files that it came from. */
Shape *shape_open(const ShapeRequest *request, Text *inputs, Error *error);

/* Whether a SHAPE argument can only be meant as a file, be it there or not. */
bool shape_name_is_path(const char *name);

/* Whether it can only be meant as the equation of an implicit mesh. */
bool shape_name_is_equation(const char *name);

/* Counts a shape that is an expression up to `top_rank`, and fails if it is past a limit. */
bool shape_check_size(const char *name, int top_rank, Error *error);
