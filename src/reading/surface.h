/* The polygons of a file in three dimensions, as it lists them, and what they have in common. */
#pragma once

#include "geometry/lattice.h"

/* One polygon's walk along an edge. */
typedef struct {
    uint32_t low, high; /* the edge's vertices */
    uint32_t polygon;
    bool rises; /* it goes from the low one to the high one */
} PolygonSide;

/* All zeros is empty. */
typedef struct {
    Sets polygons;
    Indices colors;
    Indices faces;            /* of the lattice, or NO_INDEX */
    ARRAY(PolygonSide) sides; /* once they are sorted, those of an edge stand together */
} FileSurface;

void file_surface_free(FileSurface *surface);

/* Lists the sides afresh. */
bool file_surface_sort_sides(FileSurface *surface);

/* How many sides from that one on are of its edge. */
size_t file_surface_count_run(const FileSurface *surface, size_t first);

/* How many polygons walk the edge between two vertices. */
size_t file_surface_count_walks(const FileSurface *surface, uint32_t a, uint32_t b);
