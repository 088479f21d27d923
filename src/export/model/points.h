/* The points of a projection's layers, as a model takes them. */
#pragma once

#include "drawing/projection.h"
#include "export/model/model.h"

#define NO_STRUT (-1.0)

/* All zeros is empty. */
typedef struct {
    Model vertices;
    Doubles radii; /* of a strut at each, or NO_STRUT */
} StrutPoints;

bool strut_points_add(StrutPoints *points, const Projection *projection, const Layer *layer);
void strut_points_free(StrutPoints *points);
