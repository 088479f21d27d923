/* Decides which files --skip-existing may leave as they are. */
#pragma once

#include "base/text.h"

/* Sets `is_done` unless the file is missing or empty. If `command` is not NULL the file is a
 * picture, and one that carries another command is an error. */
bool resume_check(const char *path, const char *command, bool *is_done, Error *error);
