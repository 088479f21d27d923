/* Lays a timeline's shots out in time. */
#pragma once

#include "timeline/timeline.h"

/* Sets the rate, the length and the shots, from the scene and the settings. */
bool timeline_lay_out(Timeline *timeline, const TimelineNeeds *needs, Error *error);
