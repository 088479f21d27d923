/* Files of other programs that ndview does not read. Most would pass for a table of points. */
#pragma once

#include "reading/scanner.h"

/* Fails with the program's name, and what to do, if the text or bytes are of such a file. */
bool foreign_check_text(Scanner scanner);
bool foreign_check_bytes(const char *name, Slice bytes, Error *error);
