/* The text of --elements. */
#pragma once

#include "timeline/shot.h"

/* A line for each element of the first shape that the settings name. Centres are after the turns.
 */
bool listing_write(Text *text, const ShotFrame *frame, bool json, Error *error);
