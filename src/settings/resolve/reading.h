/* What the files that read settings into a View share. */
#pragma once

#include "formats/textures.h"
#include "settings/settings.h"

typedef struct {
    const Settings *settings;
    Clock clock;
    const Shape *shape;
    const Textures *textures;
    View *view;
    Slice *levels; /* the right side of each cut's equation */
    Error *error;
} Reading;

/* They are called in this order, since cameras depend on the cuts and the ghost. */
bool read_looks(const Reading *reading);
bool read_turns_and_cuts(const Reading *reading);
bool read_cameras(const Reading *reading);

/* Whether a cut's level depends on min or max. Then the View holds only a stand-in for it. */
bool level_uses_extent(Slice level);
