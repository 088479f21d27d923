/* What each style means, as batches for any renderer. */
#pragma once

#include "scene/look.h"
#include "scene/surface.h"

/* A ball's radius over a strut's. */
#define BALL_RATIO 1.9

/* All zeros is ready for use. */
typedef struct {
    Surface surface;
    Segments gathered;
    Floats keys;
    KeyedList places;
    HashTable known;
    Sets spots;
} Stylist;

/* Adds the batches to a drawing whose points have been projected. `strut` is in eye space. */
bool stylist_dress(Stylist *stylist, Drawing *drawing, const View *view, const Look *look,
                   double strut);
void stylist_free(Stylist *stylist);
