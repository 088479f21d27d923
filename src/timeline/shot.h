/* One shape under one set of settings, for a stretch of frames, and the making of one such frame:
 *
 *     settings -> view -> section -> projection -> drawing
 *
 * The result depends only on the shot and the frame. */
#pragma once

#include "drawing/draw.h"
#include "settings/resolve/view.h"
#include "settings/scene.h"

typedef struct {
    Settings settings;
    const Keyframes *keyframes;
    const Passes *passes;
    const Shape *shape;
    const Textures *textures;
    int width, height;
    int start, frames;             /* its place among the timeline's frames */
    double duration;               /* in seconds, as the keyframes count them */
    int entered_after, entered_by; /* it takes over from the shot before between these frames */
    Framing framing;
    SectionStore store; /* the sections that the framing was fitted to */
} Shot;

void shot_free(Shot *shot);

/* Calls `visit` on its own settings, and those of its keyframes and passes, until one is false. */
typedef bool SettingVisitor(const Setting *setting, void *context);
bool shot_visit_settings(const Shot *shot, SettingVisitor *visit, void *context);

typedef struct {
    const Shot *shot;
    const ResolvedView *resolved;
    const CrossSection *section;
    const Projection *projection; /* NULL for counting */
    const Drawing *drawing;       /* only for a picture */
} ShotFrame;

/* Keeps each step's result until its inputs change, so use one per thread. */
typedef struct ShotPlayer ShotPlayer;

ShotPlayer *shot_player_create(void);
void shot_player_free(ShotPlayer *player);

/* `frame` counts from the start of the shot. A result is valid until the next call on `player`. */
bool shot_play(ShotPlayer *player, const Shot *shot, double frame, Purpose purpose,
               ShotFrame *result, Error *error);

/* Reads the settings at that frame without cutting, so its levels at min and max are stand-ins. */
const View *shot_check(ShotPlayer *player, const Shot *shot, double frame, Error *error);

/* Sets the shot's framing, and keeps the sections that it made for `purpose`. */
bool shot_fit(ShotPlayer *player, Shot *shot, Purpose purpose, Error *error);
