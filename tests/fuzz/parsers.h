/* Each parser behind one signature, for libFuzzer and for the quick replay among the unit tests.
 * Whatever parses is also put to use, since the promise is that parsed data is safe to use. */
#pragma once

#include "base/text.h"
#include "geometry/lattice.h"

/* `parser` is the name of a file in seeds/, without its ending. Aborts if a promise is broken. */
bool parser_try(const char *parser, Slice bytes, Error *error);

/* Each fills an empty lattice. With no format, that is recognised. */
bool lattice_from_bytes(Lattice *lattice, const char *format, Text *bytes, Error *error);
bool lattice_from_expression(Lattice *lattice, const char *text, int top_rank, Error *error);
