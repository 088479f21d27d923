/* Which element lies under a pointer, and where its edges are. */
#pragma once

#include "drawing/drawing.h"

/* An element of one of the uncut shapes. */
typedef struct {
    bool exists;
    int shape_index;
    ElementId id;
} Pick;

enum { ANY_RANK = -1 };

/* The vertex, edge or face in sight within `reach` pixels of a place, in that order. With a rank,
 * it is the element of that rank which holds or bounds that one, and whose centre is nearest. */
bool pick_find(Pick *pick, const Drawing *drawing, const double place[2], double reach, int rank);

/* Appends x and y of both ends of each of its edges on the screen. A vertex is one of no length. */
bool pick_outline(const Pick *pick, const Drawing *drawing, Floats *lines);
