/* Settings from a command line, and back. */
#pragma once

#include "settings/settings.h"

/* `words` leaves out the program's name. */
bool command_parse(Settings *settings, int count, char *const *words, Error *error);

/* Appends a shell command that gives the same settings, less the length and those that are only
 * of the run. */
void command_print(Text *text, const Settings *settings);
