/* The part of space in which something unbounded is looked at. */
#pragma once

#include "base/observer.h"
#include "geometry/vector.h"

/* A range for each axis, or one for all. With none, whoever needs the box chooses it. */
typedef struct {
    int count;
    Interval ranges[MAX_DIMENSION];
} Box;

bool box_range(const Box *box, int axis, int dimension, Interval *range, Error *error);

/* As --box takes it. */
void box_describe(const Box *box, Text *text);

/* Warns that the polyhedron of that name was clipped to it, which may have left nothing. */
bool box_report_clipping(const Box *box, const char *name, bool has_points,
                         const Observer *observer);
