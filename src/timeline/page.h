/* One page of a timeline: the picture of a frame, or of several as panels, with all its text. */
#pragma once

#include "timeline/frame.h"
#include "typeset/typesetter.h"

typedef struct {
    FrameMaker maker;
    Frame frame;
    int x, y;
} PagePanel;

/* It keeps its buffers and results from one page to the next, so use it from one thread at a time.
 * All zeros is ready for page_make. */
typedef struct {
    int width, height;
    PackedColor background;
    size_t panel_count;
    ARRAY(PagePanel) panels; /* of which those beyond `panel_count` are spare */
    Artwork lettering;       /* labels, captions and the legend */
    Typesetter *typesetter;  /* NULL until it is needed */
    Image scratch;
} Page;

/* `number` is the frame's, and is not read if the timeline has panels. */
bool page_make(Page *page, const Timeline *timeline, double number, Error *error);
void page_free(Page *page);

/* Whether its first picture fills it, with no room for a caption, a legend or other panels. */
bool page_is_one_picture(const Page *page);

typedef bool FrameRenderer(void *context, const Frame *frame, Image *image, Error *error);

/* Renders the pictures in their places, and then lays the text over them. The two may be done on
 * different threads. */
bool page_render(Page *page, FrameRenderer *render, void *context, Image *image, Error *error);
bool page_letter(Page *page, Image *image, Error *error);

/* Replaces the artwork with the whole page. */
bool page_trace(const Page *page, Artwork *artwork, Error *error);

/* Makes sure that the page has one. */
Typesetter *page_typesetter(Page *page, Error *error);
