/* Turns a drawing's triangles into polygons. */
#pragma once

#include "render/vector/tracer.h"

/* Adds what can be seen of the opaque faces, and of the translucent ones. */
bool trace_solid_faces(Tracer *tracer);
bool trace_clear_faces(Tracer *tracer);
