/* What -o asks for: the kind of file, and each frame's name. */
#pragma once

#include "scene/settings.h"

/* In the order of --output-format's choices. */
typedef enum {
    TO_PNG,
    TO_SVG,
    TO_GIF,
    TO_MP4,
    TO_WEBM,
    TO_NDP,
    TO_OFF,
    TO_JSON,
    TO_OBJ,
    TO_STL,
    TO_PLY,
    TO_SCENE
} OutputKind;

typedef struct {
    OutputKind kind;
    char ending[8];      /* the kind's name */
    const char *pattern; /* as the user gave it */
    Slice number;        /* its %d or %04d, if it has one */
    int digits;
} Destination;

static inline bool output_is_film(OutputKind kind) {
    return kind >= TO_GIF && kind <= TO_WEBM;
}

static inline bool output_is_lattice(OutputKind kind) {
    return kind >= TO_NDP && kind <= TO_JSON;
}

static inline bool output_is_model(OutputKind kind) {
    return kind >= TO_OBJ && kind <= TO_PLY;
}

/* `flags` must have an output, and outlive the destination. */
bool destination_parse(Destination *destination, const Settings *flags, Error *error);

/* Replaces `path`. The pattern is only ever copied, never used as a format. */
void destination_path(const Destination *destination, int frame, Text *path);

/* Fails, showing the mend, if several frames would go to one file. */
bool destination_check_count(const Destination *destination, int count, Error *error);
