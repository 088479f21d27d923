/* Shapes from names, symbols, diagrams and operations on them. */
#pragma once

#include "formats/format.h"

typedef struct {
    Lattice lattice;
    int rank;       /* of the whole shape, which the lattice may stop short of */
    bool has_plane; /* only what comes from a diagram has a Coxeter plane */
    Vector plane[2];
    bool from_files;
} Generated;

typedef struct {
    int top_rank; /* build no higher */

    const ReadOptions *options;
    Text *inputs; /* as for source_read */
} ExpressionContext;

bool expression_build(Generated *generated, const char *text, const ExpressionContext *context,
                      Error *error);
