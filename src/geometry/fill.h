/* Fills a face with triangles, in its own plane. A loop inside another is a hole, and a loop that
 * crosses itself is filled wherever it winds. */
#pragma once

#include "geometry/loops.h"

/* The point a share `t` of the way between two vertices of the lattice; for t = 0, the first. */
typedef struct {
    uint32_t from, to;
    double t;
} FillCorner;

typedef struct {
    double x, y;
    uint32_t vertex;
    uint32_t previous, next; /* around its loop */
    uint32_t loop;
} FillNode;

/* All zeros is ready for use. */
typedef struct {
    /* Fill crossing loops with a fan that overlaps itself but adds no corners, for solids that must
     * stay watertight. */
    bool own_corners_only;
    ARRAY(FillCorner) corners; /* the result, three to a triangle */
    Loops loops;
    ARRAY(FillNode) nodes;
    KeyedList levels, crossings;
    ARRAY(int) windings;
} Fill;

bool fill_face(Fill *fill, const Lattice *lattice, uint32_t face);
void fill_free(Fill *fill);
