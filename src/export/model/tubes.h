/* Struts and balls as closed surfaces. */
#pragma once

#include "drawing/projection.h"
#include "export/model/model.h"

/* Adds a closed strut for each edge and a ball for each vertex of the mesh. `points` holds the
 * mesh's points as vertices, and `radii` a strut's radius at each. */
bool model_add_tubes(Model *model, const Mesh *mesh, const Model *points, const double *radii,
                     bool own_colors);
