/* Places the camera of a Schlegel diagram. */
#pragma once

#include "geometry/cascade.h"
#include "view/cuts.h"

/* The diagram of a long or lopsided polytope is a sliver, or has its vertices in a heap. It is then
 * seen from another eye, and put through a projective map that makes its outer facet round. */
typedef struct {
    bool exists;
    Vector eye, target;
    Affine rounding; /* a point y goes to rounding(y) / tilt(y) */
    Form tilt;
} Remedy;

/* The camera comes with the direction in which to look for a facet, unless the view names one.
 * `size` is the radius of what it looks at. */
bool schlegel_place(Camera *camera, const View *view, const Section *section, double size,
                    Error *error);
/* For a camera that has been placed. The remedy exists only if the plain diagram needs one. */
bool schlegel_find_remedy(Remedy *remedy, const Camera *camera, const Section *section,
                          double size);
