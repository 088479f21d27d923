/* A node's operands in the space of them all, with the copies that had to be made for that. */
#pragma once

#include "expression/tree.h"

typedef struct {
    ARRAY(Operand) operands;
    ARRAY(Lattice) lattices;
    ARRAY(Body) bodies;
    ARRAY(int) places;
} Gathering;

/* Leaves each operand without a lattice or a body. */
bool begin_gathering(Gathering *gathering, const Node *node);

/* Frees it, and returns `ok`. */
bool end_gathering(Gathering *gathering, bool ok);

/* NULL if the operand is in that space as it is. */
const Affine *placement_of(const Node *node, size_t index);

/* An intersection takes inequalities as they were typed, so that it stays exact. */
bool is_taken_as_system(const Node *node, const Node *operand);
void take_as_system(const Node *node, size_t index, Gathering *gathering);
