/* Opens the shape that some settings name. */
#pragma once

#include "expression/open.h"
#include "settings/settings.h"

/* The settings of one shape at one time. */
typedef struct {
    Settings settings;
    Clock clock;
} Moment;

typedef ARRAY(Moment) Moments;

void moments_free(Moments *moments);

typedef struct {
    const Moments *moments; /* several if the shape moves */
    bool is_frame;          /* as in ShapeRequest */
    ShapeNeeds needs;
    Stock *stock;
    uint64_t identity;
} LoadRequest;

/* Of several moments, it opens the one at which the shape has most to show, and gives it a ball
 * that holds them all. */
Shape *loader_open(const LoadRequest *request, const Observer *observer, Error *error);

/* The same on a thread of its own, so that it returns at once when the observer says to stop, even
 * in a step that reports no progress. That thread then ends by itself. */
Shape *loader_open_interruptibly(const LoadRequest *request, const Observer *observer,
                                 Error *error);
