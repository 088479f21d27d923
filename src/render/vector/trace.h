/* Turns a drawing into flat marks, with what is hidden worked out exactly. */
#pragma once

#include "render/vector/artwork.h"

/* Adds it at the artwork's origin, without its background. `panel` tells its vertices from those of
 * other drawings there. */
bool trace_drawing(Artwork *artwork, const Drawing *drawing, int panel, Error *error);
