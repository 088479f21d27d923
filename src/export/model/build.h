/* Makes a model of a projection. */
#pragma once

#include "drawing/projection.h"
#include "export/model/model.h"

/* A print is in millimetres, and needs a projection that was made for one. */
bool model_build(Model *model, const Projection *projection, ModelUse use, Error *error);
