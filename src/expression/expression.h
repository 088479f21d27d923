/* Shapes from names, symbols, diagrams and operations on them. */
#pragma once

#include "expression/operations.h"

typedef struct {
    int top_rank; /* build no higher */

    const ReadOptions *options;
    Text *inputs; /* as for source_read */
} ExpressionContext;

/* Checks an expression and its size, without building it or reading its files. */
bool expression_count(const char *text, int top_rank, Census *census, Error *error);

bool expression_build(Generated *generated, const char *text, const ExpressionContext *context,
                      Error *error);

/* Its dimension if its inequalities can be found without building it, and otherwise 0. False
 * when memory runs out. */
bool expression_find_bounded_dimension(const char *text, int *dimension);

/* For such an expression. The caller frees the result. */
bool expression_bound(Bounds **bounds, const char *text, const ExpressionContext *context,
                      Error *error);
