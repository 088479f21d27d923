/* Keeps what has been read, so that shots share it and a change of settings need not read it anew.
 */
#pragma once

#include "base/observer.h"
#include "formats/textures.h"
#include "settings/scene.h"
#include "timeline/loader.h"

typedef struct {
    Text key; /* the settings that define it, as text */
    Shape *shape;
    const Shape *source; /* if it is a draft, which is kept as long as that is */
    Stock *stock;        /* NULL for a copy */
    Text inputs;         /* the files that it came from, as a list of paths */
    uint64_t stamp;      /* of those, when it was opened */
} CachedShape;

/* All zeros is empty. */
typedef struct {
    ARRAY(CachedShape) shapes;
    uint64_t opened, prepared; /* how many shapes and shots ever */
    Textures textures;
    Text scene_path, scene;
    bool is_checking;      /* whether shapes and scenes that have changed are read again */
    bool is_interruptible; /* see loader_open_interruptibly */
} FileCache;

/* The shape at those moments, as loader_open gives it, with all of it that is needed. It belongs to
 * the cache, and so does `stock`, from which its other frames can be opened. */
Shape *file_cache_open_shape(FileCache *cache, const Moments *moments, bool is_frame,
                             const ShapeNeeds *needs, Stock **stock, const Observer *observer,
                             Error *error);

/* A copy of one of its shapes, in another space, stretched or rounded, that belongs to the cache
 * too. */
Shape *file_cache_embed(FileCache *cache, const Shape *shape, const Affine *placement,
                        const Strings *names);
Shape *file_cache_stretch(FileCache *cache, const Shape *shape, const double *factors);
Shape *file_cache_round(FileCache *cache, const Shape *shape);

/* Likewise, as shape_coarsen makes it. */
Shape *file_cache_coarsen(FileCache *cache, const Shape *shape, size_t vertex_count);

/* Likewise, slit open to be unfolded. */
Shape *file_cache_slit(FileCache *cache, const Shape *shape, const Observer *observer,
                       Error *error);

/* Adds the files of one of its shapes to a list of paths. */
void file_cache_list_inputs(const FileCache *cache, const Shape *shape, Text *paths);

/* `path` may name a bundled scene. */
bool file_cache_read_scene(FileCache *cache, const char *path, Scene *scene, Error *error);

/* Frees the shapes for which `in_use` is false. */
void file_cache_tidy(FileCache *cache, bool (*in_use)(const Shape *shape, const void *context),
                     const void *context);
void file_cache_free(FileCache *cache);
