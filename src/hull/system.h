/* A system of linear inequalities, and the solving of the equations among them. */
#pragma once

#include "hull/frame.h"
#include "values/rational.h"

/* The row (b, a) means b + a.x >= 0. All zeros but for `width` is empty. */
typedef struct {
    int width;
    Doubles numbers;
    Fractions fractions;
    Doubles doubts;    /* how far each number may be from what was meant; empty if all are exact */
    Indices equations; /* the rows, from 0, that hold with equality */
} System;

static inline size_t system_count(const System *system) {
    return system->numbers.count / (size_t)system->width;
}

static inline Cloud system_table(const System *system) {
    return (Cloud){system->numbers.items, system_count(system), system->width, system->width};
}

/* Each adds a number, which has no doubt. */
bool system_add(System *system, double number);
bool system_add_fraction(System *system, const mpq_t number);

/* Adds the rows of another, but for some, whose numbers rise. `places` has the axis of each of its
 * unknowns, or is NULL for the first axes. Any other axes are left free. */
bool system_append(System *system, const System *rows, const int *places, Span left_out);

/* Fills one that is all zeros. */
bool system_copy(System *copy, const System *system);
void system_free(System *system);

/* Finds sizes for the columns such that, with each row scaled too, the largest entry of every row
 * and column is about 1. */
void system_balance(const System *system, double *column_sizes);

/* The unknowns that a system's equations fix, and how. All zeros is ready for use. */
typedef struct {
    int width, count;
    int fixed[MAX_WIDTH]; /* the column that each equation is solved for */
    Rationals equations;  /* each with 1 in that column, and 0 in those of the earlier ones */
} Substitution;

/* Puts the inequalities, in the unknowns that the equations leave free, into the empty `reduced`.
 * Two rounded inequalities that face each other within their doubts count as an equation. */
bool system_reduce(const System *system, System *reduced, Substitution *substitution);

/* Turns homogeneous coordinates in the free unknowns into those in all. `point` has room for all.
 */
void substitution_apply(const Substitution *substitution, mpq_ptr point);
void substitution_free(Substitution *substitution);
