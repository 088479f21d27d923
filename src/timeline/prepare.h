/* Opens a shot's shape and textures, works out what its frames will need, and fits its cameras. */
#pragma once

#include "timeline/timeline.h"

/* `player` is only scratch. */
bool shot_prepare(Shot *shot, FileCache *cache, ShotPlayer *player, const TimelineNeeds *needs,
                  Error *error);
