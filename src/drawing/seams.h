/* The lines along which the faces of a star or a compound pass through each other. */
#pragma once

#include "drawing/mesh.h"
#include "geometry/affine.h"

/* Adds them to a mesh whose points `placement` takes into three dimensions. */
bool seams_add(Mesh *mesh, const Affine *placement, double tolerance);
