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

/* Sets the centres. In a still each label takes its best place. In an animation it takes the mean
 * of its good ones, which changes gradually as the picture does, so that it slides and never jumps.
 */
bool labels_place(PlacedList *labels, const Drawing *drawing, Occluders *solids, double font_size,
                  bool moves);
