/* The one step from a list of faces to solids, for every format that lists polygons. */
#pragma once

#include "reading/reader.h"

/* Gives each closed part of the reader's lattice a body. In three dimensions it first mends the
 * polygons if they do not close as they are, and says in one line what it mended. */
bool reader_close_solids(Reader *reader);
