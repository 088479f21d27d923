/* Tells the user where the sections of an unbounded shape depend on a box. */
#pragma once

#include "timeline/timeline.h"

/* `player` is only scratch. A shape that is not cut has said so as it was opened. */
bool shot_report_clipping(const Shot *shot, ShotPlayer *player, const TimelineNeeds *needs,
                          Error *error);
