/* What the files that turn a drawing into artwork share. */
#pragma once

#include "render/vector/artwork.h"
#include "render/vector/occlusion.h"

typedef struct {
    Artwork *artwork;
    const Drawing *drawing;
    Occluders solids; /* the faces that hide */
    Occluders veils;  /* those that only tint */
    bool has_tubes;
    KeyedList order; /* of the items that are painted from far to near, rather than in turn */
    Intervals hidden;
} Tracer;

/* Colours closer than this are drawn as one. */
#define SAME_COLOR (5 / 255.0F)

/* The largest difference in any channel. */
float color_spread(Float4 a, Float4 b);

/* An item with the class and the source of what that batch draws for a section's element. */
ArtItem tracer_item(const Batch *batch, Source source);

/* Has the items from `first` on painted in order of depth. `point` is where they are. */
bool tracer_order_items(Tracer *tracer, size_t first, const ScreenPoint *point);
