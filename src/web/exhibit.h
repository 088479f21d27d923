/* All that a web page carries: its shapes, and a view for each frame. */
#pragma once

#include "web/archive_core.h"

/* A view, with what its caption needs. */
typedef struct {
    View view;
    const char *caption;
    double t;
} ExhibitFrame;

/* All zeros is empty. Frame 0 is the still, and those of the film follow it, if there is one. */
typedef struct {
    double needed_size[2]; /* of the part of the author's picture that must stay in sight */
    int caption_height, legend_width;
    double fps;
    const char *font;
    int shape_count;
    Shape *shapes[MAX_SHAPES];
    Shape *drawn[MAX_SHAPES]; /* the same, or stretched */
    Framing still_framing, film_framing;
    ViewParts parts;
    Text frames; /* as an archive holds them */
    Indices frame_starts;
} Exhibit;

/* To write one, lend it its shapes, add its frames, and release it. */
bool exhibit_add_frame(Exhibit *exhibit, ExhibitFrame *frame);
bool exhibit_write(Exhibit *exhibit, Text *bytes);
void exhibit_release(Exhibit *exhibit);

/* One that is read points into the bytes, and owns its shapes. */
bool exhibit_read(Exhibit *exhibit, const char *bytes, size_t size);
bool exhibit_get_frame(Exhibit *exhibit, size_t index, ExhibitFrame *frame);
void exhibit_free(Exhibit *exhibit);
