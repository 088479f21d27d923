/* Settings that change over a shot, by passing through given values at given times. */
#pragma once

#include "settings/settings.h"

typedef enum { EASE_LINEAR, EASE_SMOOTH, EASE_IN, EASE_OUT, EASE_STEP } Easing;
static const char *const EASING_WORDS[] = {
    [EASE_LINEAR] = "linear", [EASE_SMOOTH] = "smooth", [EASE_IN] = "in",
    [EASE_OUT] = "out",       [EASE_STEP] = "step",     NULL};

typedef struct {
    double time;   /* in seconds from the start of the shot */
    Easing easing; /* of the way here from the keyframe before */
    Settings settings;
} Keyframe;

/* By rising time. */
typedef ARRAY(Keyframe) Keyframes;

void keyframes_free(Keyframes *keyframes);

/* A setting that is on its way to its value in the next keyframe. */
typedef struct {
    size_t place; /* among the settings */
    const Setting *next;
    double share; /* of the way */
} Tween;

typedef ARRAY(Tween) Tweens;

/* Lays over `settings` the values of the keyframes that were last passed at `time`, and lists the
 * numbers and colours among them that are on their way to another. */
bool keyframes_apply(const Keyframes *keyframes, double time, Settings *settings, Tweens *tweens,
                     Error *error);

/* Fails because those two cannot be mixed. `to` may be NULL. */
bool keyframes_refuse(const Setting *from, const Setting *to, Error *error);
