/* Finds what space each node of a tree lies in. */
#pragma once

#include "expression/tree.h"

/* Reads its files, gives its numbers their values at the moment, and names its axes. */
bool node_settle(Node *node, const Evaluation *evaluation);
