/* The tabs by which a paper net is glued. */
#pragma once

#include "geometry/lattice.h"

/* A tab is four corners in the plane, of which the first and last are the ends of its edge. */
enum { TAB_SIZE = 8 };

/* Appends a tab for one of each two edges of a flat net that have the same source, as large as
 * stays clear of the faces and the other tabs. */
bool tabs_find(Doubles *tabs, const Lattice *net, Span edge_sources);
