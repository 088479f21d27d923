/* Each parser behind one signature, for libFuzzer and for the quick replay among the unit tests.
 * Whatever parses is also put to use, since the promise is that parsed data is safe to use. */
#pragma once

#include "base/text.h"

/* `parser` is the name of a file in seeds/, without its ending. Aborts if a promise is broken. */
bool parser_try(const char *parser, Slice bytes, Error *error);
