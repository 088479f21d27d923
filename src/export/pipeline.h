/* Makes frames on several threads and hands them over in order. Only a few are ever under way, so
 * memory does not grow with their number. */
#pragma once

#include "base/observer.h"
#include "render/cpu/canvas.h"
#include "scene/show.h"

/* One frame on its way. */
typedef struct {
    int frame;
    bool skipped;
    bool is_drawn;
    Text path;
    Image image; /* if it is drawn before the workers get it */
    Text bytes;  /* what is to be written */
    Text companion_path;
    Text companion;     /* a second file that goes with it */
    const char *caveat; /* something wrong with it that does not stop the run; may be NULL */
    Error error;
} Parcel;

/* What a worker keeps from frame to frame. */
typedef struct {
    Moment moment;
    Canvas *canvas;
    Image image;
    Bytes scratch;
} Bench;

typedef struct {
    int first, count, stride;
    int jobs;
    const char *task; /* for the progress */
    const Observer *observer;
    void *context;
    /* `begin` and `finish` run on the caller's thread in frame order, and `work` on any. Each puts
     * its fault in the parcel. */
    bool (*begin)(void *context, Parcel *parcel);
    bool (*work)(const void *context, Parcel *parcel, Bench *bench);
    bool (*finish)(void *context, Parcel *parcel);
} Pipeline;

bool pipeline_run(const Pipeline *pipeline, Error *error);
