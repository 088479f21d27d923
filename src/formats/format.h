/* The table of shape formats, and the one way to read or write any of them. */
#pragma once

#include "reading/contents.h"
#include "reading/options.h"

/* `name` is the file's, for its ending and for messages. Its bytes are changed. Fills empty
 * contents with what is validated, or gives an error, nothing between. */
bool format_read(Contents *contents, const char *name, Text *bytes, const ReadOptions *options,
                 Error *error);

/* The name at that place in the table; NULL past its end. */
const char *format_name(size_t place);

/* `format` is "ndp", "off" or "json". */
bool format_write(Text *text, const char *format, const Lattice *lattice, Error *error);
