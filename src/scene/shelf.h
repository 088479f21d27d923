/* Keeps opened shapes, so that shots share them and a change of settings need not open them anew.
 */
#pragma once

#include "scene/settings.h"
#include "shapes/shape.h"

typedef struct {
    Text key; /* the settings that define it, as a command */
    Shape *shape;
    uint64_t stamp; /* of its files, when it was opened */
} Shelved;

/* All zeros is empty. */
typedef struct {
    ARRAY(Shelved) shapes;
    uint64_t opened;  /* how many ever */
    bool is_checking; /* whether a shape whose files have changed is opened again */
} Shelf;

/* The shape that `settings` name, with at least the ranks up to `top_rank` that it has. It belongs
 * to the shelf. */
Shape *shelf_open(Shelf *shelf, const Settings *settings, int top_rank, const Observer *observer,
                  Error *error);

/* Frees the shapes for which `in_use` is false. */
void shelf_tidy(Shelf *shelf, bool (*in_use)(const Shape *shape, const void *context),
                const void *context);
void shelf_free(Shelf *shelf);

/* Changes when any of `paths` does, each of which is followed by a NUL. */
uint64_t files_stamp(const Text *paths);
