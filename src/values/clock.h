/* A moment of an animation, and the value that a range or formula has at it. */
#pragma once

#include "base/text.h"
#include "geometry/vector.h"

typedef struct {
    double frame; /* between whole numbers while the window plays */
    int frames;
    bool bounce;
} Clock;

/* Frame i of n is at i / n, so that a loop has no seam. */
double clock_t_value(Clock clock);

/* How far a range has got: 0 at the first frame, and 1 at the last or, bouncing, halfway. */
double clock_progress(Clock clock);

/* A number, a formula in t, or a range A..B of two such. With an `extent`, they may use min and
 * max. */
bool clock_evaluate(Clock clock, Slice text, const Interval *extent, double *value, Error *error);

/* Reads at most `most` such values, separated by commas. */
bool clock_evaluate_list(Clock clock, Slice text, int most, double *values, int *count,
                         Error *error);

#define STILL ((Clock){.frames = 1})
