/* One shape under one set of settings, for a stretch of frames. */
#pragma once

#include "scene/rig.h"
#include "scene/script.h"

/* Where the automatic 3-D camera stands, at the default fields of view. */
typedef struct {
    RigChoices choices;
    double orbit[2]; /* stands in for --orbit, where the usual side shows too little */
    double target[3];
    double distance, magnification;
} Framing;

typedef struct {
    Settings settings;
    const Keyframes *keyframes;
    const Passes *passes;
    const Shape *shape;
    int width, height;
    int start, frames;             /* its place among the show's frames */
    double duration;               /* in seconds, as the keyframes count them */
    int entered_after, entered_by; /* it takes over from the shot before between these frames */
    Framing framing;
} Shot;
