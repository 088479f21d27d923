/* Turns a section into a mesh: fills its faces, colours its elements and shrinks its cells. */
#pragma once

#include "drawing/cells.h"
#include "drawing/mesh.h"

/* All that a mesh depends on, beside its section. Its bytes are hashed, so start from zeros. */
typedef struct {
    bool has_faces, has_seams, has_ghost;
    bool has_polygons;
    bool is_watertight; /* as in Fill */
    bool uses_cells;    /* otherwise `filter` and `shrink` are not read */
    CellFilter filter;
    double shrink;
    ColorBy color_by;
    PackedColor color;
    bool light_palette;
} MeshRecipe;

/* Keeps its mesh until the section or the recipe changes, so use one per thread. */
typedef struct Tessellator Tessellator;

Tessellator *tessellator_create(void);
void tessellator_free(Tessellator *tessellator);

/* The result is valid until the next call. NULL when memory runs out. */
const Mesh *tessellate(Tessellator *tessellator, const CrossSection *section,
                       const MeshRecipe *recipe);
