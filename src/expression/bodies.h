/* The operations whose bodies follow from those of their operands. */
#pragma once

#include "expression/operands.h"

BodyMaker make_product_body, make_prism_body, make_pyramid_body, make_bipyramid_body,
    make_dual_body, make_polar_body, make_hull_body, make_sum_body, make_intersection_body;

/* Has a body that is unbounded shown in the user's box, if there is one. */
bool body_take_box(Body *body, const Box *box, Error *error);

/* With the rounding of its numbers. */
bool make_body_from_system(const System *system, Body *body, Error *error);
