/* The batches of the layers that are not a shape's body. They suit its style, but are not its own.
 */
#pragma once

#include "drawing/batches.h"

bool accents_add_batches(const Batcher *batcher);
