/* Axes and planes by their names. */
#pragma once

#include "base/text.h"
#include "view/view.h"

/* Fails with a list of the axes that there are. */
bool check_axis(int axis, int dimension, Error *error);

/* Reads a plane such as xw or x1x7 into the turn's axes. */
bool read_plane(Slice plane, int dimension, Turn *turn, Error *error);
