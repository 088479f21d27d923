/* Finds a shape's file, on disk or among the bundled ones, and reads it. */
#pragma once

#include "formats/format.h"

/* Whether `name` is "-", a file, or a bundled file. */
bool source_exists(const char *name);

/* The list `inputs` gains the path, if the file is on disk. */
bool source_read(Lattice *lattice, const char *name, const ReadOptions *options, Text *inputs,
                 Error *error);

/* Whether a SHAPE that is no file is typed inequalities, such as "x>=0, x+y<=1, y>=0". */
bool source_is_inequalities(const char *name);
bool source_read_inequalities(Lattice *lattice, const char *text, const ReadOptions *options,
                              Error *error);
