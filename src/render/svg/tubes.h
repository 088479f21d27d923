/* Writes struts and balls as SVG. */
#pragma once

#include "render/svg/pen.h"

/* Draws every batch of tubes, all together, from far to near. */
bool pen_draw_tubes(Pen *pen);
