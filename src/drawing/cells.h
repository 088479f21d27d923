/* Which of a section's cells are seen, and which cell each lower element goes with. */
#pragma once

#include "drawing/roles.h"

/* The owners that are no cell, from the one that wins when they meet. NO_INDEX, for what bounds
 * nothing at all, comes last. */
#define LOOSE (NO_INDEX - 2)  /* bounds something that lies on no cell */
#define HIDDEN (NO_INDEX - 1) /* lies only on cells that are not drawn */

/* Which cells are left out. */
typedef struct {
    bool favours_opaque; /* what lies between cells goes with the most opaque, by the file's colours
                          */
    bool drops_back, drops_front, drops_inner;
    bool drops_near; /* those at whose centre `nearness` is positive */
    Form nearness;
    bool has_eye; /* without one, nothing is dropped for the way that it faces */
    Camera eye;   /* the top camera, in the section's axes */
} CellFilter;

/* All zeros is ready for use. */
typedef struct {
    int rank; /* of the section's cells */
    Indices owners[RANK_COUNT];
    Bytes holders;
    Lattice placed;
    Indices facets;
    Doubles planes;
    Descent descent;
} Cells;

bool cells_sort_out(Cells *cells, const Section *section, const CellFilter *filter,
                    const Roles *roles);
void cells_free(Cells *cells);

/* The shape's cell that a cell of the section was cut from, or NO_INDEX. */
uint32_t cells_origin(const Cells *cells, const Section *section, uint32_t cell);
