/* The shapes of one frame of a shot whose shapes move. */
#pragma once

#include "timeline/shot.h"

struct FrameShapes {
    uint64_t identity; /* of the shot, the frame and the purpose */
    const Shape *shapes[MAX_SHAPES], *drawn[MAX_SHAPES]; /* as a Shot has them */
    ARRAY(Shape *) owned;
    size_t size; /* in bytes, roughly */
};

/* Adds one shape's settings as the keyframes leave them at that frame. */
bool shot_add_moment(const Shot *shot, int index, double frame, Moments *moments, Error *error);

uint64_t frame_shapes_identify(const Shot *shot, double frame, Purpose purpose);

/* Unless they are for counting, they look and are coloured like the shot's own. */
FrameShapes *frame_shapes_make(const Shot *shot, double frame, Purpose purpose, Error *error);
void frame_shapes_free(FrameShapes *shapes);

/* Works out in advance all that the frames will ask of it. */
bool treatment_apply(const Treatment *treatment, Shape *shape, bool is_stretched);
