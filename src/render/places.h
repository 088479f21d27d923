/* Lists of places on the screen. Each step of shading is a plain loop over such a list, which the
 * compiler turns into vector instructions. What lies past `count` is worked too, and is harmless.
 */
#pragma once

#include "base/processor.h"

enum { LIST_SIZE = 128, LIST_ROOM = LIST_SIZE + LANES };

typedef struct {
    int count;
    float x[LIST_ROOM], y[LIST_ROOM];
} Places;

ALWAYS_INLINE int padded_count(const Places *places) {
    return (places->count + LANES - 1) & -LANES;
}
