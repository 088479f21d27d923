/* Writes a model as binary glTF 2.0. */
#pragma once

#include "export/model/model.h"

bool model_write_glb(const Model *model, Text *file);
