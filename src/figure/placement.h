/* Finds room for labels beside their points, off the lines of the picture and off one another. */
#pragma once

#include "render/vector/occlusion.h"

typedef struct {
    double anchor[2];
    double half[2]; /* of its width and height */
    double gap;     /* between it and its anchor */
    double weight;  /* how much it matters that others keep off it, up to 1 */
    bool may_cover; /* it may stand on its anchor, as that of a face does */
    bool is_fixed;  /* its centre is given */
    double center[2];
} Placed;

typedef ARRAY(Placed) PlacedList;

/* Gives each label of a still the best of its places. */
bool labels_place(PlacedList *labels, const Drawing *drawing, Occluders *solids, double font_size);

/* The best place may change from one frame to the next. So in a film a label stands outward of its
 * point and leans away from its neighbours, which changes only as fast as the points move. */
void labels_place_smoothly(PlacedList *labels, const Drawing *drawing, double font_size);
