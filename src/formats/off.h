/* OFF in both families: Stella's and Miratope's, with ranks up to the facets, and Geomview's, with
 * polygons only but normals, colours and texture coordinates at the vertices. */
#pragma once

#include "reading/reader.h"

bool off_write(Text *text, const Lattice *lattice, Error *error);
