/* The command that a picture carries, to say how it was made. */
#pragma once

#include "timeline/timeline.h"

/* The command for a timeline, to be followed by timeline_print_frame, with the folders taken off
 * its files' names. */
bool provenance_describe(Text *command, const Timeline *timeline, const Settings *flags);

/* Appends the name of the first shape, likewise without folders. */
bool provenance_name_shape(Text *name, const Settings *settings);
