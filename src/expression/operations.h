/* The table of the operations that an expression can apply, and of the families that no diagram
 * makes. */
#pragma once

#include "expression/operands.h"

typedef enum { NO_SHAPE, ONE_SHAPE, MANY_SHAPES } ShapeCount;

enum { RANK_OF_RESULT = -1 };

/* Its arguments are its shapes, and then its numbers or its text. */
typedef struct {
    const char *name;
    const char *arguments; /* as --list shows them */
    Counter *count;
    Maker *make;
    ShapeCount shapes;
    int needed_rank;  /* how far its operands must be built, or RANK_OF_RESULT */
    bool stops_short; /* it may be built only in part, and `count` is then exact */
    int least_numbers, most_numbers;
    bool takes_text;
    Bounder *bound; /* may be NULL */
} Operation;

/* Ends with a row of zeros. */
extern const Operation OPERATIONS[];

/* The operations that stand between two shapes, from the one that binds least. */
extern const Operation SIGNS[2];

/* It binds less still, and takes all its shapes at once. */
extern const Operation INTERSECTION;
