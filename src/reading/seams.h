/* Closes the gaps that programs leave between polygons that are meant to meet. */
#pragma once

#include "reading/surface.h"

/* Each takes a surface whose sides are sorted, leaves them so, and counts what it mended. Points
 * are in one place if they differ by no more than `margins` along each axis. */

/* Joins the corners of borders that are in one place. `numbers` says what each vertex has become.
 */
bool seams_weld(FileSurface *surface, Cloud points, const double *margins, Indices *numbers,
                size_t *count);

/* Splits the sides of borders at the corners of others that lie on them. */
bool seams_split(FileSurface *surface, Cloud points, const double *margins, size_t *count);

/* Drops the polygons that are listed twice, unless the two are a wall between solids. */
bool seams_drop_repeats(FileSurface *surface, size_t *count);
