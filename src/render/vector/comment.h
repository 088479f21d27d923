/* The command that made a figure, as comment lines of TeX or PDF. */
#pragma once

#include "base/text.h"

void comment_add_command(Text *text, const char *command);

/* Appends the command that the file carries, if it has one in its comments. */
void comment_read_command(Text *command, const Text *file);
