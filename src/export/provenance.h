/* The command that a picture carries, to say how it was made. */
#pragma once

#include "scene/show.h"

/* The command for a show, to be followed by show_print_frame, with the folders taken off its files'
 * names. */
bool provenance_describe(Text *command, const Show *show, const Settings *flags);

/* Whether `path` is a picture rather than a shape, by its ending. */
bool provenance_is_picture(const char *path);

/* Appends the command that a PNG or SVG carries. */
bool provenance_read(Text *command, const char *path, Error *error);
