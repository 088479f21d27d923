/* numpy's .npy files. They are turned into a table in text, so that all that holds for tables holds
 * for them, and a message's line is the array's row. */
#pragma once

#include "base/text.h"

bool npy_recognise(Slice bytes);
bool npy_to_table(const char *name, Slice bytes, Text *table, Error *error);
