/* Linear programs with few unknowns and many inequalities, by the dual simplex method. */
#pragma once

#include "geometry/vector.h"

typedef struct {
    Cloud rows;       /* each normal is followed by the most that it may be at a point */
    double reach;     /* no coordinate of an answer is larger */
    double tolerance; /* by which an answer may break an inequality */
} Program;

/* Finds a point that lies farthest in that direction. False if no point obeys all the rows. */
bool program_solve(const Program *program, const double *direction, double *best);
