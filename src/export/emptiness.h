/* A still of nothing is valid, but is seldom what was meant. */
#pragma once

#include "timeline/shot.h"

/* Why the frame shows nothing, or lacks its labels or marks. NULL if nothing is missing. */
const char *emptiness_explain(const ShotFrame *shot);
