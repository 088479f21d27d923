/* Which of a section's cells are seen, and which cell each lower element goes with. */
#pragma once

#include "geometry/cascade.h"
#include "scene/pose.h"

/* The owners that are no cell, from the one that wins when they meet. NO_INDEX, for what bounds
 * nothing at all, comes last. */
#define LOOSE (NO_INDEX - 2)  /* bounds something that lies on no cell */
#define HIDDEN (NO_INDEX - 1) /* lies only on cells that are not drawn */

/* All zeros is ready for use. */
typedef struct {
    int rank; /* of the section's cells */
    Indices owners[RANK_COUNT];
    Bytes holders;
    Indices facets;
    Doubles planes;
} Cells;

/* `eye` is the top camera, in the section's axes. Without one, nothing is culled by its facing. */
bool cells_sort_out(Cells *cells, const Shape *shape, const View *view, Pose *pose,
                    const Camera *eye, Error *error);
void cells_free(Cells *cells);

/* The shape's cell that a cell of the section was cut from, or NO_INDEX. */
uint32_t cells_origin(const Cells *cells, const Shape *shape, const Pose *pose, uint32_t cell);
