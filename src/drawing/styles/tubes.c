/* A strut for each edge and a ball for each vertex. */
#include "drawing/batches.h"
#include "drawing/styles/table.h"

static bool add_tubes(const Batcher *batcher) {
    return batcher_add_tubes(batcher, KIND(LOOSE_EDGES)) && batcher_add_ghost(batcher, TEST_NEARER);
}

const Style TUBES_STYLE = {"tubes", FACES_NONE, .has_struts = true, .add_batches = add_tubes};
