/* Settings that change over a shot, by passing through given values at given times. */
#pragma once

#include "scene/settings.h"

#define EASINGS "linear|smooth|in|out|step"

typedef enum { EASE_LINEAR, EASE_SMOOTH, EASE_IN, EASE_OUT, EASE_STEP } Easing;

typedef struct {
    double time;   /* in seconds from the start of the shot */
    Easing easing; /* of the way here from the keyframe before */
    Settings settings;
} Keyframe;

/* By rising time. */
typedef ARRAY(Keyframe) Keyframes;

void keyframes_free(Keyframes *keyframes);

/* Lays the values that the keyframes have at `time` over `settings`. Each setting moves between the
 * keyframes that name it. Numbers and colours blend, and anything else changes on arrival. */
bool keyframes_apply(const Keyframes *keyframes, double time, Settings *settings, Error *error);
