/* Linear programs with few unknowns and many inequalities, by the dual simplex method. */
#pragma once

#include "geometry/vector.h"

typedef struct {
    Cloud rows;       /* each normal is followed by the most that it may be at a point */
    double reach;     /* no coordinate of an answer is larger */
    double tolerance; /* by which an answer may break an inequality */
} LinearProgram;

typedef enum {
    PROGRAM_SOLVED,
    PROGRAM_EMPTY, /* no point obeys all the rows */
    PROGRAM_STUCK, /* rounding has kept the method from an answer */
} ProgramResult;

/* Finds a point that lies farthest in that direction. */
ProgramResult program_solve(const LinearProgram *program, const double *direction, double *best);
