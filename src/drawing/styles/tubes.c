/* A strut for each edge and a ball for each vertex. */
#include "drawing/batches.h"
#include "drawing/styles/table.h"

static bool add_tubes(const Batcher *batcher) {
    const Drawing *drawing = batcher->drawing;
    const bool opaque = batcher->styling->opacity == 1;
    const Batch struts = {.part = PART_EDGES,
                          .finish = FINISH_GLOSSY,
                          .primitive = TUBES,
                          .pigment = batcher->pigment,
                          .opacity = (float)batcher->styling->opacity,
                          .haze = (float)batcher->styling->haze,
                          .size = (float)batcher->strut,
                          .test = TEST_NEARER,
                          .blend = opaque ? BLEND_OPAQUE : BLEND_OVER};
    Batch balls = struts;
    balls.part = PART_VERTICES;
    balls.size = (float)(BALL_RATIO * batcher->strut);
    const size_t first = drawing->batches.count;
    TRY(batcher_add_segments(batcher, KIND(LOOSE_EDGES), struts) &&
        batcher_add_segments(batcher, KIND(EDGE_VERTICES) | KIND(LOOSE_VERTICES), balls));
    for (size_t i = first, end = drawing->batches.count; i < end && opaque; i++) {
        Batch rim = drawing->batches.items[i];
        rim.blend = BLEND_RIM;
        TRY(batcher_add(batcher, rim));
    }
    return batcher_add_ghost(batcher, TEST_NEARER);
}

const Style TUBES_STYLE = {"tubes", FACES_NONE, .has_struts = true, .add_batches = add_tubes};
