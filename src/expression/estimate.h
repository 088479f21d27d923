/* What it would take to build the lattice of a node. */
#pragma once

#include "expression/tree.h"

/* In fewer, a lattice is never much larger than its description. */
enum { MANY_DIMENSIONS = 5 };

/* About how many elements would be made on the way, by the operations' own lattices, for one that
 * reaches that rank. It is infinite past the limits. */
double node_estimate(const Node *node, int top_rank);

/* The same for its operands alone. */
double node_estimate_operands(const Node *node, int top_rank);

/* Whether its map takes a hull. */
bool node_takes_shadow(const Node *node);

/* How far its operands must be built. */
int node_needed_rank(const Node *node, int top_rank);

/* The size of a diagram's shape. */
bool diagram_census(const Diagram *diagram, int top_rank, Census *census, Error *error);

/* The fewest elements that the solid of a system could have, even once it is clipped. */
double system_fewest_elements(const System *system);

/* Whether a body could be found for it with nothing large built on the way. */
bool node_may_have_body(const Node *node);

/* A section that is found without building its shape has at most this many dimensions. */
enum { MOST_SECTION_DIMENSION = 6 };

typedef struct {
    char text[80];
} CutAdvice;

/* The end of a message, which says how many cuts would do for a shape of that rank. */
CutAdvice advise_cuts(int rank);
