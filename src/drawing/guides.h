/* Meshes for what stands in the shapes' space without being part of them. */
#pragma once

#include "drawing/mesh.h"
#include "drawing/ticks.h"
#include "view/cuts.h"

/* An axis of the user's, along which all the others that are drawn hold still. */
typedef struct {
    int axis;
    Ticks ticks;
} DrawnAxis;

typedef struct {
    int count;
    DrawnAxis items[MAX_DIMENSION];
} DrawnAxes;

/* The mesh of the axes has a loose edge for each, and loose vertices whose cell is the axis's place
 * and whose source's index is a tick's, or one of these. */
#define AXIS_START (NO_INDEX - 1)
#define AXIS_TIP NO_INDEX

bool guides_make_axes(Mesh *mesh, DrawnAxes *axes, const View *view, const Sections *sections);

/* A loose vertex for each mark that lies in the cuts, whose cell is the mark's place. */
bool guides_make_marks(Mesh *mesh, const View *view, const Section *section);

/* A rectangle in the plane of the only cut of a three-dimensional shape. */
bool guides_make_plane(Mesh *mesh, const Section *section);

/* The tabs of a paper net. */
bool guides_make_tabs(Mesh *mesh, const Shape *shape);
