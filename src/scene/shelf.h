/* Keeps what has been read, so that shots share it and a change of settings need not read it anew.
 */
#pragma once

#include "scene/script.h"
#include "shapes/shape.h"

typedef struct {
    Text key; /* the settings that define it, as text */
    Shape *shape;
    uint64_t stamp; /* of its files, when it was opened */
} Shelved;

/* All zeros is empty. */
typedef struct {
    ARRAY(Shelved) shapes;
    uint64_t opened; /* how many ever */
    Text scene_path, scene;
    bool is_checking; /* whether files that have changed are read again */
} Shelf;

/* The shape that `settings` name, with at least the ranks up to `top_rank` that it has. It belongs
 * to the shelf. */
Shape *shelf_open(Shelf *shelf, const Settings *settings, int top_rank, const Observer *observer,
                  Error *error);

/* `path` may name a bundled scene. */
bool shelf_read_scene(Shelf *shelf, const char *path, Script *script, Error *error);

/* Frees the shapes for which `in_use` is false. */
void shelf_tidy(Shelf *shelf, bool (*in_use)(const Shape *shape, const void *context),
                const void *context);
void shelf_free(Shelf *shelf);

/* Fails at once if the shape is sure to be past a limit when it is built up to `top_rank`. */
bool shelf_check_size(const Settings *settings, int top_rank, Error *error);
