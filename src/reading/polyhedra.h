/* What the readers of inequalities and of generators share. */
#pragma once

#include "hull/system.h"
#include "reading/reader.h"

/* Set the system's width, with the rest all zeros. Free it with system_free. */
typedef struct {
    bool has_generators; /* the rows are points (1, ...) and rays (0, ...), not inequalities */
    bool is_nonnegative; /* every coordinate is, besides what the rows say */
    bool is_inexact;     /* a number came out of arithmetic in doubles */
    System system;
    Digits all_digits;
} Polyhedron;

/* Adds the decimal or fraction `word`, or its negative, to the open row. */
bool polyhedron_add_number(Polyhedron *polyhedron, Reader *reader, Slice word, bool negated);

/* Adds the rows for a chain of linear relations, such as 0 <= x + y <= 1. */
bool polyhedron_add_relations(Polyhedron *polyhedron, Reader *reader, Slice text);

/* The place and length of the first sign such as <= in a text. The length is 0 if there is none. */
Slice find_relation(Slice text);

/* Makes it the reader's contents. */
bool polyhedron_finish(Polyhedron *polyhedron, Reader *reader);
