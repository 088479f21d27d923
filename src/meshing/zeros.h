/* Finds roughly where the solutions of some equations lie, however large or far away they are. */
#pragma once

#include "meshing/equations.h"

typedef struct {
    Doubles points;  /* the solutions met */
    Doubles normals; /* at each, a unit normal for each equation */
    Interval bounds[MAX_DIMENSION];
    double nearest; /* half the side of the smallest cube about the origin that holds one */
    bool is_unbounded;
} Zeros;

/* `zeros` must be all zeros. */
bool zeros_survey(Zeros *zeros, const Equations *equations);
void zeros_free(Zeros *zeros);

/* The share of the solutions at which the surface is too thin, or comes too near another sheet of
 * itself, for a grid with cells of this size. `worst_axis` becomes the one most to blame. */
double zeros_share_missed(const Zeros *zeros, const Equations *equations, const double *cell,
                          int *worst_axis);

/* Appends solutions that the survey may have missed, such as those of a small piece far away.
 * Interval arithmetic rules out most of space, and Newton's method starts in each part that is
 * left. */
bool zeros_search_widely(const Equations *equations, Doubles *points);

/* The ball that has as its diameter the chord from a solution, along a normal, to the nearest other
 * sheet within `reach`. False if there is none. */
bool zeros_find_chord(const Equations *equations, const double *point, double reach, Ball *chord);

/* The values of a function on the solutions in a box, as far as climbing from many places shows. */
Interval zeros_find_range(const Equations *equations, const Interval *box, const Form *form);
