/* The words within a picture: the labels of elements, the marks, and the names and ticks of axes.
 */
#pragma once

#include "figure/lettering.h"

/* Adds them at the artwork's origin. */
bool labels_add(const Lettering *lettering, const Drawing *drawing);
