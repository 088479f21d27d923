/* The operations whose inequalities follow from those of their operands. */
#pragma once

#include "expression/operands.h"

Bounder bound_product, bound_prism, bound_dual, bound_polar, bound_scaled, bound_moved;

/* As a Bounder. `options` is NULL while only counting. */
bool bound_diagram(Value *result, const Diagram *diagram, const ReadOptions *options, Error *error);
