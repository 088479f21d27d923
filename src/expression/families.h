/* The families that no single diagram makes. Each is centred, fills its space, and has a mean edge
 * of length 1. */
#pragma once

#include "expression/operands.h"

Counter count_polygon, count_cyclic, count_associahedron, count_birkhoff;
Maker make_polygon, make_cyclic, make_associahedron, make_birkhoff, make_grand_antiprism;

BodyMaker make_birkhoff_body;
