/* Makes one frame's bytes, for each kind of output. */
#pragma once

#include "export/film.h"
#include "export/pipeline.h"
#include "render/renderer.h"

/* One run of the exporter. Workers only read it. */
typedef struct {
    const Settings *flags;
    const Observer *observer;
    Shelf shelf;
    Show show;
    Pipeline pipeline;
    Destination destination;
    Renderer renderer;
    Film film;
    Text command; /* that pictures carry */
    Text inputs;
    bool has_warned;
} Export;

/* Each is a pipeline's `work`, with an Export as its context. */
bool make_info(const void *context, Parcel *parcel, Bench *bench);
bool make_lattice(const void *context, Parcel *parcel, Bench *bench);
bool make_model(const void *context, Parcel *parcel, Bench *bench);
bool make_picture(const void *context, Parcel *parcel, Bench *bench);

/* A still of nothing is valid, but is seldom what was meant, so it gets a caveat. */
void note_emptiness(const Export *export, const Stage *stage, Parcel *parcel);
