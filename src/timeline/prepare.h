/* Opens a shot's shapes and textures, and works out what its frames will need of them. */
#pragma once

#include "timeline/timeline.h"

/* `player` is only scratch. */
bool shot_prepare(Shot *shot, FileCache *cache, ShotPlayer *player, const TimelineNeeds *needs,
                  Error *error);
