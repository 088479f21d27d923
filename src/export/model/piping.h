/* Where a picture draws lines on its faces, a scene has tubes. */
#pragma once

#include "drawing/projection.h"
#include "export/model/model.h"

bool model_add_piping(Model *model, const Projection *projection, const Layer *layer);
