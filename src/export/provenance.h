/* The command that a picture carries, to say how it was made. */
#pragma once

#include "timeline/timeline.h"

/* The command for a timeline, to be followed by timeline_print_frame, with the folders taken off
 * its files' names. */
bool provenance_describe(Text *command, const Timeline *timeline, const Settings *flags);

/* Appends the name of the first shape, likewise without folders. */
bool provenance_name_shape(Text *name, const Settings *settings);

/* Whether `path` is a picture rather than a shape, by its ending. */
bool provenance_is_picture(const char *path);

/* Appends the command that a picture carries. */
bool provenance_read(Text *command, const char *path, Error *error);
