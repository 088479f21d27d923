/* The pieces of a boundary, and which lie inside which: holes in a face, cavities in a solid. */
#pragma once

#include "base/partition.h"
#include "geometry/lattice.h"

/* All zeros is ready for use. */
typedef struct {
    Sets sets; /* the result, in the order of their first elements */
    Partition partition;
    Indices holders, numbers;
    Memberships memberships;
} Parts;

/* Groups those of `elements`, which have `rank`, that are joined through shared facets. */
bool parts_find(Parts *parts, const Lattice *lattice, int rank, Span elements);
void parts_free(Parts *parts);

/* All zeros is ready for use. */
typedef struct {
    Indices parents; /* for each piece the smallest other that holds all of it, or NO_INDEX */
    Bytes is_solid;  /* the caller may set this for a piece that is no cavity, wherever it lies */
    ARRAY(Interval) boxes;
    KeyedList by_start;
    Indices candidates, holders;
    Doubles samples;
    Bytes inside;
    Descent descent;
    Memberships memberships;
} Nesting;

/* Each of `pieces` is a closed, connected set of elements of `rank`, which is at least 1. */
bool nesting_find(Nesting *nesting, const Lattice *lattice, int rank, const Sets *pieces);

/* Leaves in `holders`, for each piece, the outer piece of its body: itself, unless it is a cavity.
 */
bool nesting_find_holders(Nesting *nesting);

/* Makes a set of elements for each body, of its outer piece and its cavities. */
bool nesting_gather(Nesting *nesting, const Sets *pieces, Sets *bodies);

void nesting_free(Nesting *nesting);
