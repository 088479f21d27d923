/* The table of shape formats, and the one way to read or write any of them. */
#pragma once

#include "base/observer.h"
#include "geometry/box.h"
#include "geometry/precision.h"

typedef struct {
    const char *format; /* a format's name, or NULL to recognise it */
    Box box;            /* clips unbounded polyhedra */
    Precision precision;
    const Observer *observer;
} ReadOptions;

/* `name` is the file's, for its ending and for messages. `text` is as file_prepare_text leaves it.
 * Gives a validated lattice or an error, nothing between. */
bool format_read(Lattice *lattice, const char *name, const char *text, const ReadOptions *options,
                 Error *error);

/* `format` is "ndp", "off" or "json". */
bool format_write(Text *text, const char *format, const Lattice *lattice, Error *error);
