/* The batches of the layers that are not a shape's body. They suit its style, but are not its own.
 */
#pragma once

#include "drawing/batches.h"

/* The opacity with which a highlighted face shows through what hides it. */
#define HIDDEN_TINT 0.35F

bool accents_add_batches(const Batcher *batcher);
