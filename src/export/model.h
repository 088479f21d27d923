/* The 3-D result of the cascade as a mesh, for other programs and for printing. */
#pragma once

#include "scene/stage.h"

/* All zeros is empty. */
typedef struct {
    Doubles positions;     /* three for each vertex */
    Indices vertex_colors; /* PackedColor */
    Sets faces;            /* corners in order, counter-clockwise from outside */
    Indices face_colors;   /* for each face; empty if the vertices' colours are the ones to use */
    Indices lines;         /* two vertices for each */
    Indices dots;
    const char *unprintable; /* why a print would fail; NULL if it would not */
} Model;

static inline double *model_position(const Model *model, size_t vertex) {
    return model->positions.items + 3 * vertex;
}

/* The stage must have been taken as far as stage_model. A print is in millimetres. */
bool model_build(Model *model, Stage *stage, const Shot *shot, bool for_print, Error *error);
void model_free(Model *model);

bool model_add_vertex(Model *model, const double position[3], PackedColor color);

/* Adds a closed strut for each edge and a ball for each vertex of the figure. `points` holds the
 * figure's points as vertices, and `radii` a strut's radius at each. */
bool model_add_tubes(Model *model, const Figure *figure, const Model *points, const double *radii,
                     bool own_colors);

/* `materials` is the name of the file that `library` is to be written to, or NULL for none. */
void model_write_obj(const Model *model, Text *file, const char *materials, Text *library);

/* Whether a file is, to the letter, a library that model_write_obj made. */
bool model_materials_are_ours(const Text *library);

void model_write_ply(const Model *model, Text *file);
void model_write_stl(const Model *model, Text *file);
