/* Puts the corners of polygons in space in the order that other programs expect: counter-clockwise
 * as seen from outside the solid, which for a cavity is from within it. */
#pragma once

#include "geometry/lattice.h"

/* `bodies` names for each polygon the body that it bounds, or is NO_INDEX where that is not known.
 * A shell that is all of one body is no cavity. `closed` becomes whether every edge has its
 * polygons in pairs. */
bool wind_outward(Sets *polygons, Cloud corners, const uint32_t *bodies, bool *closed);

/* For each face, the cell that it bounds, if that shares no face
 * with another; else NO_INDEX. */
bool find_lone_bodies(const Lattice *lattice, Indices *bodies);
