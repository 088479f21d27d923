/* All that a web page carries: its shapes, and a view for each frame. */
#pragma once

#include "web/archive_core.h"

typedef struct {
    Shape *shape;
    Shape *drawn; /* the same, or stretched */
} ExhibitShape;

/* A view, with what its caption needs. */
typedef struct {
    ExhibitShape own[MAX_SHAPES]; /* for the shapes that move; NULLs for the others */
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
    ExhibitShape shapes[MAX_SHAPES];
    ExhibitShape moved[MAX_SHAPES]; /* those of the frame that was read last */
    size_t moved_frame;             /* one more than its index */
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

/* As it is in that frame. */
static inline ExhibitShape exhibit_shape(const Exhibit *exhibit, int index) {
    return exhibit->moved[index].shape ? exhibit->moved[index] : exhibit->shapes[index];
}

void exhibit_free(Exhibit *exhibit);
