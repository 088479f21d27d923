#include "timeline/file_cache.h"

#include "os/file.h"
#include "os/resource.h"
#include "timeline/loader.h"

#include <inttypes.h>

static bool make_key(Text *key, const Settings *settings) {
    for (size_t i = 0; i < settings->count; i++)
        if (OPTIONS[settings->items[i].id].traits & DEFINES_SHAPE)
            text_format(key, "%d %s\n", (int)settings->items[i].id, settings->items[i].value);
    return !key->failed;
}

static Shape *find(const FileCache *cache, const Text *key, const ShapeNeeds *needs) {
    for (size_t i = cache->shapes.count; i-- > 0;) {
        const CachedShape *entry = &cache->shapes.items[i];
        if (strcmp(text_string(&entry->key), text_string(key)) == 0 &&
            (!cache->is_checking || entry->stamp == files_stamp(&entry->inputs)) &&
            (!needs || shape_serves(entry->shape, needs)))
            return entry->shape;
    }
    return NULL;
}

static void free_entry(CachedShape *entry) {
    shape_free(entry->shape);
    text_free(&entry->key);
    text_free(&entry->inputs);
}

/* There must be room for it. One without a shape is freed instead. */
static bool keep(FileCache *cache, CachedShape *entry) {
    if (!entry->shape) {
        free_entry(entry);
        return false;
    }
    entry->shape->serial = ++cache->opened;
    entry->stamp = files_stamp(&entry->inputs);
    cache->shapes.items[cache->shapes.count++] = *entry;
    return true;
}

Shape *file_cache_open_shape(FileCache *cache, const Settings *settings, const ShapeNeeds *needs,
                             const Observer *observer, Error *error) {
    CachedShape entry = {0};
    const bool keyed = make_key(&entry.key, settings);
    Shape *found = keyed ? find(cache, &entry.key, needs) : NULL;
    if (keyed && !found && RESERVE(&cache->shapes, cache->shapes.count + 1))
        entry.shape = (cache->is_interruptible ? loader_open_interruptibly : loader_open)(
            settings, needs, observer, &entry.inputs, error);
    return keep(cache, &entry) ? entry.shape : found;
}

/* With no factors, it is embedded. A stretched copy has the types that the shape had by then. */
static Shape *find_copy(FileCache *cache, const Shape *shape, int dimension,
                        const double *factors) {
    CachedShape entry = {0};
    const uint64_t hash =
        factors ? hash_bytes(shape->types.types.count, factors, (size_t)dimension * sizeof(double))
                : 0;
    text_format(&entry.key, "copy of %" PRIu64 " in %d by %" PRIx64, shape->serial, dimension,
                hash);
    Shape *found = entry.key.failed ? NULL : find(cache, &entry.key, NULL);
    if (!found && !entry.key.failed && RESERVE(&cache->shapes, cache->shapes.count + 1))
        entry.shape = factors ? shape_stretch(shape, factors) : shape_embed(shape, dimension);
    return keep(cache, &entry) ? entry.shape : found;
}

Shape *file_cache_embed(FileCache *cache, const Shape *shape, int dimension) {
    return find_copy(cache, shape, dimension, NULL);
}

Shape *file_cache_stretch(FileCache *cache, const Shape *shape, const double *factors) {
    return find_copy(cache, shape, shape->lattice.dimension, factors);
}

Shape *file_cache_slit(FileCache *cache, const Shape *shape, const Observer *observer,
                       Error *error) {
    CachedShape entry = {0};
    text_format(&entry.key, "slit of %" PRIu64, shape->serial);
    Shape *found = entry.key.failed ? NULL : find(cache, &entry.key, NULL);
    if (!found && !entry.key.failed && RESERVE(&cache->shapes, cache->shapes.count + 1))
        entry.shape = shape_slit(shape, error);
    if (entry.shape && entry.shape->net->tree.may_overlap)
        observer_warn(observer, "--unfold: " NET_OVERLAPS);
    return keep(cache, &entry) ? entry.shape : found;
}

Shape *file_cache_coarsen(FileCache *cache, const Shape *shape, size_t vertex_count) {
    CachedShape entry = {.source = shape};
    text_format(&entry.key, "draft of %" PRIu64 " with %zu", shape->serial, vertex_count);
    Shape *found = entry.key.failed ? NULL : find(cache, &entry.key, NULL);
    if (!found && !entry.key.failed && RESERVE(&cache->shapes, cache->shapes.count + 1))
        entry.shape = shape_coarsen(shape, vertex_count);
    return keep(cache, &entry) ? entry.shape : found;
}

void file_cache_list_inputs(const FileCache *cache, const Shape *shape, Text *paths) {
    for (size_t i = 0; i < cache->shapes.count; i++) {
        const CachedShape *entry = &cache->shapes.items[i];
        if (entry->shape == shape) {
            text_append(paths, entry->inputs.items, entry->inputs.count);
            paths->failed |= entry->inputs.failed;
        }
    }
}

bool file_cache_read_scene(FileCache *cache, const char *path, Scene *scene, Error *error) {
    if (!cache->is_checking && strcmp(path, text_string(&cache->scene_path)) == 0)
        return scene_parse(scene, path, text_string(&cache->scene), error);
    const char *bundled = file_exists(path) ? NULL : resource_find("polytopes", path, "");
    Text text = {0};
    text_add(&text, bundled ? bundled : "");
    const bool ok = (bundled ? !text.failed : file_read_text(path, &text, error)) &&
                    scene_parse(scene, path, text_string(&text), error);
    if (ok) {
        SWAP(Text, cache->scene, text);
        text_clear(&cache->scene_path);
        text_add(&cache->scene_path, path);
    }
    text_free(&text);
    return ok;
}

void file_cache_tidy(FileCache *cache, bool (*in_use)(const Shape *shape, const void *context),
                     const void *context) {
    size_t kept = 0;
    for (size_t i = 0; i < cache->shapes.count; i++) {
        CachedShape *entry = &cache->shapes.items[i];
        if (in_use && in_use(entry->source ? entry->source : entry->shape, context)) {
            cache->shapes.items[kept++] = *entry;
        } else {
            free_entry(entry);
        }
    }
    cache->shapes.count = kept;
}

void file_cache_free(FileCache *cache) {
    file_cache_tidy(cache, NULL, NULL);
    RELEASE(&cache->shapes);
    textures_free(&cache->textures);
    text_free(&cache->scene_path);
    text_free(&cache->scene);
}
