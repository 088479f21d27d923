/* What the files of this folder share. */
#pragma once

#include "base/rational.h"
#include "formats/format.h"
#include "formats/scanner.h"
#include "geometry/builder.h"

typedef struct {
    Scanner scanner;
    Builder builder;
    Lattice *lattice;
    const ReadOptions *options;
    long first_left_out;          /* the line of the first element that did not close */
    Indices indices;              /* scratch */
    Digits digits[MAX_DIMENSION]; /* of each axis's coordinates so far */
    bool has_rounding;            /* the lattice's is settled, so the digits no longer count */
    Fractions fractions;          /* go with the coordinates of points whose hull is to be taken */
} Reader;

/* How well the start of a text fits a format. */
typedef enum { FIT_NONE, FIT_POSSIBLE, FIT_LIKELY, FIT_CERTAIN } Fit;

typedef struct {
    const char *name;
    const char *endings[2];
    Fit (*recognise)(Scanner scanner);
    bool (*read)(Reader *reader);
    bool (*write)(Text *text, const Lattice *lattice, Error *error); /* may be NULL */
} Format;

extern const Format NDP_FORMAT, POL_FORMAT, JSON_FORMAT, OFF_FORMAT, CDD_FORMAT, TRIANGLES_FORMAT,
    QHULL_FORMAT, POINTS_FORMAT;

/* Takes the outcome of a call on the builder, and ties a fault or omission to the current line. */
static inline bool reader_check(Reader *reader, bool ok) {
    if (reader->builder.left_out && !reader->first_left_out)
        reader->first_left_out = reader->scanner.line;
    return ok || SCAN_BLAME(&reader->scanner);
}

/* Notes how a coordinate of the next vertex, which is `word` in the file, was printed. */
bool reader_note_coordinate(Reader *reader, int axis, Slice word, double value, Spelling spelling);

/* Reads from this line one coordinate of the next vertex, or all of them. */
bool reader_read_coordinate(Reader *reader, int axis, double *value);
bool reader_read_point(Reader *reader, double *point);

/* Sets the lattice's rounding from the digits of its coordinates, or from what the user says. */
bool reader_settle_rounding(Reader *reader);

/* Reads `count` lines that each hold just a vertex. */
bool reader_read_vertices(Reader *reader, uint32_t count);

/* A comment that ends a file whose format has no other way to say it. */
#define STAR_REMARK "# ndview: cut from a shape that passes through itself"

/* Replaces the vertices read so far with their convex hull. */
bool reader_take_hull(Reader *reader);

void write_numbers(Text *text, const double *numbers, int count, const char *separator);
void write_indices(Text *text, Span indices, const char *separator);
