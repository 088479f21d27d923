/* Sizes a model for a 3-D printer, in millimetres. */
#pragma once

#include "export/model/model.h"

/* Scales the points so that, with their balls, they are `size` long, and sets the radii to match.
 * A `width` of NAN leaves the struts to follow the perspective. */
bool print_size_struts(Model *points, Doubles *radii, double size, double width, Error *error);

/* Slicers expect it in the positive octant, standing on the bed. */
void print_place_on_bed(Model *model, double size);
