/* Cuts the corners off a lattice, by its incidences alone, so that stars are served too.
 * Truncation, rectification and alternation are all this one step. */
#pragma once

#include "geometry/lattice.h"

typedef struct {
    /* For each vertex, a number that it shares with those that go in the same cut, or NO_INDEX if
     * it stays. */
    const uint32_t *groups;
    /* How far a cut reaches along each edge that leaves its group. At a half, cuts meet in one
     * vertex. At 1, the far end must stay. */
    double share;
} CornerCut;

bool lattice_cut_corners(Lattice *result, const Lattice *lattice, CornerCut cut, Error *error);

/* The elements that hold a vertex, each a rank lower. Its vertices are that vertex's neighbours. */
bool lattice_vertex_figure(Lattice *figure, const Lattice *lattice, uint32_t vertex);
