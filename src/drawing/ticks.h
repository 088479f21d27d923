/* Round numbers along a range, and numbers as a figure prints them. */
#pragma once

#include "geometry/vector.h"

/* The multiples of `step` from number `first` on. */
typedef struct {
    double step, first;
    int count;
} Ticks;

/* About `wanted` of them, within the range. Their step is 1, 2 or 5 times a power of ten. */
Ticks ticks_within(Interval range, double wanted);

static inline double ticks_value(const Ticks *ticks, int index) {
    return (ticks->first + index) * ticks->step;
}

#define MINUS_SIGN "\xE2\x88\x92"

/* Rounds to the power of ten at or below `unit`, and has a true minus sign. With `keeps_zeros`, all
 * numbers of one unit have as many decimals, so that a changing one holds still. */
void text_add_rounded(Text *text, double value, double unit, bool keeps_zeros);
