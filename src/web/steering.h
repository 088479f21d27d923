/* What the reader of a web page has changed, which is laid over each frame's view. */
#pragma once

#include "view/cameras.h"

/* All zeros changes nothing. */
typedef struct {
    double orbit[2];
    double zoom;               /* 0 until the reader has set it */
    double angles[MAX_PLANES]; /* in the order xy, xz, yz, xw... */
    int plane;                 /* that the controls are for */
    int twist_count;
    Turn twists[MAX_PLANES + 2];
    bool has_level[MAX_DIMENSION], has_unfold;
    double levels[MAX_DIMENSION], unfold;
    const Style *style;
    bool has_moved; /* the shape or its cuts, so that it may outgrow its framing */
} Steering;

/* The two axes of the plane with that number. */
Turn plane_at(int plane);

/* Turns x and y through the higher axis of its plane, or else through the last. */
void steering_twist(Steering *steering, int dimension, const double degrees[2]);

void steering_apply(const Steering *steering, const Framing *framing, View *view);
