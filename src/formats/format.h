/* The table of shape formats, and the one way to read or write any of them. */
#pragma once

#include "reading/options.h"

/* `name` is the file's, for its ending and for messages. `contents` are its bytes, and are changed.
 * Gives a validated lattice or an error, nothing between. */
bool format_read(Lattice *lattice, const char *name, Text *contents, const ReadOptions *options,
                 Error *error);

/* The name at that place in the table; NULL past its end. */
const char *format_name(size_t place);

/* `format` is "ndp", "off" or "json". */
bool format_write(Text *text, const char *format, const Lattice *lattice, Error *error);
