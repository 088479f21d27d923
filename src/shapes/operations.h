/* The table of the operations that an expression can apply to a shape. */
#pragma once

#include "formats/format.h"
#include "shapes/census.h"

typedef struct {
    Lattice lattice;
    int rank;       /* of the whole shape, which the lattice may stop short of */
    bool has_plane; /* only what comes from a diagram has a Coxeter plane */
    Vector plane[2];
    bool from_files;
} Generated;

/* A part of an expression. While the expression is only being counted, its shape is empty. */
typedef struct {
    Census census;
    Generated shape;
} Value;

typedef struct {
    const Value *operand;
    int top_rank;               /* build no higher */
    const ReadOptions *options; /* NULL while counting */
} Operands;

enum { RANK_OF_RESULT = -1 };

typedef struct {
    const char *name;
    const char *arguments; /* as --list shows them */
    int needed_rank;       /* how far its operand must be built, or RANK_OF_RESULT */
    /* The size of the result, or the least that it could be. */
    Census (*count)(const Operands *operands);
    /* Fills in the result's shape, and its census if `count` could not know that. */
    bool (*build)(Value *result, const Operands *operands, Error *error);
} Operation;

/* Ends with a row of zeros. */
extern const Operation OPERATIONS[];
