/* A tree of hinges along which a shape's facets open out into one hyperplane. */
#pragma once

#include "geometry/lattice.h"

enum { MAX_NET_FACETS = 20000 };

/* A facet turns about the ridge that it shares with its parent, in the plane of `from` and `to`. */
typedef struct {
    uint32_t parent, ridge; /* NO_INDEX for the root, which holds still */
    Vector pivot, from, to;
    double angle;
} Hinge;

/* All zeros is empty. */
typedef struct {
    int dimension;
    ARRAY(Hinge) hinges; /* for each facet */
    uint32_t root;
    Vector normal;    /* the root's, which points out of the shape */
    bool may_overlap; /* no tree was found whose facets lie clear of one another */
} HingeTree;

/* The lattice's facets are its elements of one rank below its dimension. */
bool hinge_tree_find(HingeTree *tree, const Lattice *lattice, Error *error);
void hinge_tree_free(HingeTree *tree);

/* Moves a point of a facet to where it is once every hinge has opened by `share`. */
void hinge_tree_move(const HingeTree *tree, uint32_t facet, double share, double *point);
