/* The text of --info. */
#pragma once

#include "geometry/measure.h"
#include "scene/pose.h"

typedef struct {
    bool json;
    const Measure *measure; /* may be NULL */
    int frame;              /* -1 for a still */
} InfoRequest;

bool info_describe(Text *text, const Shape *shape, const Pose *pose, InfoRequest request);

/* As in "16 vertices" or "1 4-face". */
void info_add_count(Text *text, size_t count, int rank);
