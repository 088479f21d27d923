/* Cuts an implicit shape before it is meshed, by substituting the flat of the cuts in its
 * equations. */
#pragma once

#include "meshing/fitting.h"

/* Takes the equations over from a job whose grid has been laid. Unless a box was given, a bounded
 * section gets its own. Any other is meshed within the box, as finely as the whole would be. */
Definition *implicit_define(ImplicitMaker *job, MeshOutline *outline);
