/* Turns a section into a figure: fills its faces, colours its elements and shrinks its cells. */
#pragma once

#include "geometry/fill.h"
#include "scene/cells.h"
#include "scene/figure.h"
#include "scene/look.h"

typedef struct {
    const Shape *shape;
    const View *view;
    const Look *look;
    const Camera *eye; /* as for cells_sort_out */
    bool faces;
    bool watertight; /* as in Fill */
} SketchRequest;

/* All zeros is ready for use. It keeps its buffers, so use one per thread. */
typedef struct {
    Figure figure; /* the result */
    Cells cells;
    Fill fill;
    Descent descent;
    Indices points;  /* for each vertex of the section */
    Bytes used[2];   /* the vertices that an edge holds, and the edges that a face holds */
    uint64_t recipe; /* a hash of what an uncut figure was made from, which needs no making again */
} Sketch;

bool sketch_update(Sketch *sketch, Pose *pose, const SketchRequest *request, Error *error);
void sketch_free(Sketch *sketch);
