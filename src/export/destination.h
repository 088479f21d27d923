/* What -o asks for: the kind of file, and each frame's name. */
#pragma once

#include "export/outputs.h"

typedef struct {
    const OutputKind *kind;
    const char *pattern; /* as the user gave it */
    Slice number;        /* its %d or %04d, if it has one */
    int digits;
} Destination;

/* `flags` must have an output, and outlive the destination. */
bool destination_parse(Destination *destination, const Settings *flags, Error *error);

/* Replaces `path`. The pattern is only ever copied, never used as a format. */
void destination_path(const Destination *destination, int frame, Text *path);

/* Whether a file is there already under that name, with any frame's number in it. */
bool destination_exists(const char *pattern);

/* Fails, showing the mend, if several frames would go to one file. */
bool destination_check_count(const Destination *destination, int count, Error *error);
