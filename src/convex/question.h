/* What the two ways to build a section of a region are asked. */
#pragma once

#include "convex/region.h"
#include "geometry/cutter.h"
#include "geometry/flat.h"
#include "geometry/precision.h"

/* Some sides of a box: two bits for each axis, the lower for its low side. */
typedef struct {
    Interval box[MAX_DIMENSION];
    uint64_t sides;
} Walls;

/* Among the cells that hold an element, a wall has this number plus that of its side. */
#define FIRST_WALL (NO_INDEX - 2 * MAX_DIMENSION)

/* Sets `row` to a wall's outward normal and its level. */
static inline void walls_get(const Walls *walls, int side, int dimension, double *row) {
    const Interval range = walls->box[side / 2];
    memset(row, 0, (size_t)dimension * sizeof *row);
    row[side / 2] = side % 2 ? 1 : -1;
    row[dimension] = side % 2 ? range.high : -range.low;
}

typedef struct {
    const Region *region;
    Planes planes;
    Walls walls; /* within which the section is bounded */
    Ball ball;   /* that holds what is within them */
    Allowance allowance;
    const double *rounding;
} SectionQuestion;

/* Replaces the lattice, and for each of its vertices the cells that hold it. The allowance is taken
 * `leeway` times. Vertices that are only just within that of some planes may not fit together, and
 * then `is_polytope` becomes false. */
typedef bool SectionFinder(const SectionQuestion *question, double leeway, CutResult *result,
                           bool *is_polytope, Error *error);
