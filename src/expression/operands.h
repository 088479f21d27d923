/* What the operations of an expression take and give. */
#pragma once

#include "convex/bounds.h"
#include "formats/format.h"
#include "geometry/census.h"
#include "wythoff/coxeter.h"

typedef struct {
    Lattice lattice;
    int rank; /* of the whole shape, which the lattice may stop short of */
    bool from_files;
    Bounds *bounds; /* NULL unless it is to be cut by its inequalities */
} Generated;

static inline void generated_free(Generated *generated) {
    lattice_free(&generated->lattice);
    if (generated->bounds)
        bounds_free(generated->bounds);
    free(generated->bounds);
    generated->bounds = NULL;
}

/* A part of an expression. While the expression is only being counted, its shape is empty, and a
 * file has the census of a point. */
typedef struct {
    Census census;
    Generated shape;
    /* While its inequalities are sought: how many it has, or infinity if they are not known. */
    double row_count;
    System system; /* in place of the shape, for inequalities that are to be intersected */
    bool is_diagram;
    Diagram diagram;
} Value;

typedef struct {
    const char *name; /* of the operation */
    const Value *shapes;
    int shape_count;
    Vector numbers;
    int number_count;
    Slice text;                 /* the last arguments, if the operation reads those itself */
    int top_rank;               /* build no higher */
    const ReadOptions *options; /* NULL while counting */
} Operands;

/* Gives the size of the result, or the least that it could be, and checks the numbers. */
typedef bool Counter(Census *census, const Operands *operands, Error *error);

/* Fills in the result's shape. */
typedef bool Maker(Generated *result, const Operands *operands, Error *error);

/* Sets the result's dimension and count of rows and, unless that is infinite or there are no
 * options, its bounds. */
typedef bool Bounder(Value *result, const Operands *operands, Error *error);

static inline void keep_coxeter_plane(Generated *result, const Operands *operands) {
    result->lattice.traits.has_plane = operands->shapes->shape.lattice.traits.has_plane;
    memcpy(result->lattice.traits.plane, operands->shapes->shape.lattice.traits.plane,
           sizeof result->lattice.traits.plane);
}

static inline const Lattice *operand_lattice(const Operands *operands, int index) {
    return &operands->shapes[index].shape.lattice;
}
