/* Equations sampled at the points of a grid, and where they are undefined or jump between them. */
#pragma once

#include "base/intern.h"
#include "meshing/equations.h"

/* Values no larger than this, in units of an equation's typical size, are zero. */
#define GRID_ZERO 1e-12

/* Set the first four fields, with the rest all zeros, and call grid_prepare. */
typedef struct {
    const Equations *equations;
    int dimension;
    Interval ranges[MAX_DIMENSION];
    uint32_t cells[MAX_DIMENSION];

    uint64_t strides[MAX_DIMENSION + 1]; /* between the numbers of its points */
    double scales[MAX_EQUATIONS];        /* each equation's typical size */
    HashTable known;                     /* the points that have been moved */
    ARRAY(uint64_t) moved;
    Doubles moved_samples;
} Grid;

bool grid_prepare(Grid *grid, Error *error);
void grid_free(Grid *grid);

static inline double grid_coordinate(const Grid *grid, int axis, double step) {
    const Interval range = grid->ranges[axis];
    return (range.low * (grid->cells[axis] - step) + range.high * step) / grid->cells[axis];
}

/* A value in units of the equation's typical size; NaN where the equation is undefined. */
static inline double grid_scale_value(const Grid *grid, int which, double value) {
    if (!(fabs(value) < 1e100))
        return NAN;
    value /= grid->scales[which];
    return fabs(value) <= GRID_ZERO ? 0 : value;
}

/* A sample is a position, and then each equation's value there. */
typedef double Sample[MAX_DIMENSION + MAX_EQUATIONS];

/* Where an equation is undefined, a point beside the domain moves onto its border, so that the mesh
 * reaches that far. The values of any other stay NaN. */
bool grid_sample(Grid *grid, uint64_t point, double *sample);

/* Whether an equation that has opposite signs at two samples is zero somewhere between them, rather
 * than jumping or passing through a pole. */
bool grid_passes_zero(const Grid *grid, int which, const double *from, const double *to);
