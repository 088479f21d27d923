/* The flat that a lattice lies in, the halfspaces that bound it there, and whether it is convex. */
#pragma once

#include "geometry/lattice.h"

/* A map that keeps lengths and takes the lattice's own flat onto a space of that many dimensions,
 * with the mean of its vertices at the origin. Axes that lie in the flat keep their directions. */
void lattice_find_own_space(const Lattice *lattice, Affine *map);

/* A copy in that space. */
bool lattice_move_to_own_space(Lattice *copy, const Lattice *lattice);

/* All zeros is empty. */
typedef struct {
    Forms facets;    /* each one's distance outward; none unless the lattice is one flat body */
    Forms equations; /* which vanish on its flat */
    bool is_one_body;
} Halfspaces;

bool halfspaces_find(Halfspaces *halfspaces, const Lattice *lattice);
void halfspaces_free(Halfspaces *halfspaces);

bool lattice_test_convex(const Lattice *lattice, bool *is_convex);

/* The radius of the smallest sphere through all the vertices, or NaN if there is none. */
double lattice_circumradius(const Lattice *lattice);
