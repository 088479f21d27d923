/* One frame of a timeline: a shot, or two and how far the transition between them has got. */
#pragma once

#include "timeline/timeline.h"

typedef struct {
    int count;
    ShotFrame shots[2];
    double progress;
    double seconds;
} Frame;

/* All zeros is ready for use. Use it from one thread at a time. */
typedef struct {
    ShotPlayer *players[2];
} FrameMaker;

void frame_maker_free(FrameMaker *maker);

/* Only a picture can blend two shots. For other purposes the frame is of the one that shows most.
 * It is valid until the next call on `maker`. */
bool frame_make(FrameMaker *maker, const Timeline *timeline, double number, Purpose purpose,
                Frame *frame, Error *error);
