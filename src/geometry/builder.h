/* The validator: everything from outside enters a lattice through here, an element at a time, so
 * that a fault is found while its line is still known. */
#pragma once

#include "base/intern.h"
#include "geometry/lattice.h"

#define MAX_COORDINATE 1e100

typedef struct {
    Lattice *lattice;
    size_t element_count;
    size_t left_out;             /* elements that do not close, or rest on one that does not */
    Indices numbers[RANK_COUNT]; /* each given element's index or NO_INDEX, once any is left out */
    HashTable known[RANK_COUNT];
    Indices facets;
    Bytes odd;
    Indices sides, bridges;
    /* How the polygons of a shape in three dimensions are wound. */
    ARRAY(int8_t) balances; /* how many more run along each edge one way than the other */
    bool welds_polygons;    /* one with the same sides as another is that one */
    Doubles volumes;        /* under each face, as seen from the first vertex */
} Builder;

/* Frees the scratch memory, not the lattice. */
void builder_free(Builder *builder);

bool builder_add_vertex(Builder *builder, const double *point, Error *error);

/* Adds an element whose facets are numbered in the order that they were given, left out or not.
 * `index` becomes its place in the lattice, or NO_INDEX if it is left out. */
bool builder_add(Builder *builder, int rank, Span facets, uint32_t *index, Error *error);

/* As builder_add_vertex, but a vertex with the same coordinates and paint is that vertex. `paint`
 * is NULL for a lattice that has none. */
bool builder_weld_vertex(Builder *builder, const double *point, const double *paint,
                         uint32_t *index, Error *error);

/* As builder_add, but an element with the same boundary is that element. Facets are indices that
 * welding gave. What welding shrinks to nothing becomes COLLAPSED, and bounds nothing. */
bool builder_weld(Builder *builder, int rank, Span facets, uint32_t *index, Error *error);

#define COLLAPSED (NO_INDEX - 1)

/* Adds the face through `corners` in cyclic order, and those of its edges that are new. A bridge
 * that is walked there and back, to reach a hole, is no edge. */
bool builder_add_polygon(Builder *builder, Span corners, uint32_t *index, Error *error);

/* Adds a body for each connected part of the top rank that closes up. A part inside another is its
 * cavity, unless the polygons of both are all wound the same way. */
bool builder_add_bodies(Builder *builder, Error *error);

/* The same for some elements of the top rank. `cells` are closed sets of others, which are no
 * cavities. */
bool builder_add_bodies_among(Builder *builder, Span elements, const Sets *cells, Error *error);
