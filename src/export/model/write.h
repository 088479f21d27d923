/* Models as OBJ, PLY and STL. */
#pragma once

#include "base/text.h"
#include "export/model/model.h"

/* `materials` is the name of the file that `library` is to be written to, or NULL for none. */
void model_write_obj(const Model *model, Text *file, const char *materials, Text *library);

/* Whether a file is, to the letter, a library that model_write_obj made. */
bool model_materials_are_ours(const Text *library);

void model_write_ply(const Model *model, Text *file);
void model_write_stl(const Model *model, Text *file);
