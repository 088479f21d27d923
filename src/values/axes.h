/* Axes, planes and linear forms, by their names. */
#pragma once

#include "values/clock.h"
#include "view/view.h"

/* Fails with a list of the axes that there are. */
bool check_axis(int axis, int dimension, Error *error);

/* Reads a plane such as xw or x1x7 into the turn's axes. */
bool read_plane(Slice plane, int dimension, Turn *turn, Error *error);

/* `left` - `right`, which must be linear in the axes. */
bool read_linear_form(Slice left, Slice right, int dimension, Clock clock, Form *form,
                      Error *error);
