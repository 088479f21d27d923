/* What the styles make their batches with. */
#pragma once

#include "drawing/surface.h"

/* All zeros is ready for use. */
typedef struct {
    Surface surface;
    Segments gathered;
    Floats keys; /* for each gathered segment */
    KeyedList places;
    HashTable known;
    Sets spots;
} BatchScratch;

void batch_scratch_free(BatchScratch *scratch);

struct Batcher {
    Drawing *drawing; /* whose points have been projected */
    const View *view;
    const DrawnLayer *layer;
    const Styling *styling;
    DepthTest
        test; /* for what hides nothing itself: none, unless the picture has something opaque */
    Pigment pigment;
    float width;  /* of a line, in pixels */
    float pixel;  /* of a picture 1024 across, in this picture's pixels */
    double strut; /* a radius in eye space */
    BatchScratch *scratch;
};

/* A set of SegmentKinds is a sum of these. */
#define KIND(kind) (1U << (kind))

/* Leaves out a batch that would draw nothing. */
bool batcher_add(const Batcher *batcher, Batch batch);

/* Shades the layer's triangles, and adds them as `batch` says. */
bool batcher_add_triangles(const Batcher *batcher, Batch batch);

/* Adds a batch of lines whose segments have been placed, for where it is hidden: thinner, fainter
 * and dashed. */
bool batcher_repeat_dashed(const Batcher *batcher, Batch shown);

/* A batch of ordinary lines, as yet without its segments. */
Batch batcher_lines(const Batcher *batcher, Part part, DepthTest test);

/* Adds the mesh's segments of those kinds as one batch, from far to near. */
bool batcher_add_segments(const Batcher *batcher, unsigned kinds, Batch batch);

/* Adds struts for the edges of those kinds, and balls for all the vertices. */
bool batcher_add_tubes(const Batcher *batcher, unsigned edge_kinds);

bool batcher_add_lone_points(const Batcher *batcher, DepthTest test);
bool batcher_add_ghost(const Batcher *batcher, DepthTest test);

/* The steps of batcher_add_segments, for a style that changes the segments or their order. Keys are
 * nearness to the eye, or the shade in a flat picture, and segments are placed by rising key. */
bool batcher_gather(const Batcher *batcher, unsigned kinds);
bool batcher_key_by_depth(const Batcher *batcher);
bool batcher_place_segments(const Batcher *batcher, Batch *batch);
