/* The lines along which the faces of a star or a compound pass through each other. */
#pragma once

#include "scene/figure.h"

/* Adds them to a figure whose points `placement` takes into three dimensions. */
bool seams_add(Figure *figure, const Affine *placement, double tolerance);
