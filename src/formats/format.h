/* The table of shape formats, and the one way to read or write any of them. */
#pragma once

#include "base/observer.h"
#include "geometry/bounds/bounds.h"
#include "geometry/hull/system.h"
#include "geometry/precision.h"
#include "values/box.h"
#include "values/units.h"

typedef struct {
    const char *format; /* a format's name, or NULL to recognise it */
    Box box;            /* clips unbounded polyhedra */
    Precision precision;
    const char
        *columns;      /* of a table, by name or number, with commas between; NULL to judge them */
    char decimal_sign; /* of a table's numbers; 0 to judge it */
    const Observer *observer;
    /* If this is not NULL, inequalities whose lattice might be huge are left in it, where that many
     * cuts would leave few enough dimensions. The lattice then stays empty. */
    Bounds *bounds;
    int cut_count;
    /* If this is not NULL, inequalities are moved into it unsolved, and the lattice stays empty. */
    System *system;
} ReadOptions;

/* `name` is the file's, for its ending and for messages. `contents` are its bytes, and are changed.
 * Gives a validated lattice or an error, nothing between. */
bool format_read(Lattice *lattice, const char *name, Text *contents, const ReadOptions *options,
                 Error *error);

/* The name at that place in the table; NULL past its end. */
const char *format_name(size_t place);

/* `format` is "ndp", "off" or "json". */
bool format_write(Text *text, const char *format, const Lattice *lattice, Error *error);
