/* Chooses from where the automatic cameras look, to suit the shape. */
#pragma once

#include "drawing/sampler.h"

/* Sets the framing's remedy, if the view is a Schlegel diagram that holds still. */
bool viewpoint_mend_diagram(Framing *framing, Sampler *sampler, Error *error);
/* Sets the framing's eyes and orbit. It may raise `distance`, the 3-D eye's in radii. */
bool viewpoint_choose(Framing *framing, Sampler *sampler, double *distance, Error *error);
