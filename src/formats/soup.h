/* Polygons in space as OBJ, PLY and STL list them, on their way into a lattice. */
#pragma once

#include "reading/reader.h"

/* All zeros but for the dimension of `vertices`, which is 3, is empty. */
typedef struct {
    Lattice vertices; /* with their paint and fields */
    Sets polygons;    /* one of two corners is an edge */
    Indices colors;   /* for each polygon */
} PolygonSoup;

void soup_free(PolygonSoup *soup);

/* Checks the coordinates. `paint` is kept if the vertices have colours or texture coordinates. */
bool soup_add_vertex(PolygonSoup *soup, Reader *reader, const double point[3], const double *paint);

/* Makes a polygon of the members pushed since the last one. */
bool soup_close_polygon(PolygonSoup *soup, PackedColor color);

/* Makes it the reader's lattice, with a body in each part that closes. Vertices in one place are
 * welded if that closes seams, such as programs leave where a normal or a colour changes. Every
 * corner must be below the count of vertices. */
bool soup_build(PolygonSoup *soup, Reader *reader);
