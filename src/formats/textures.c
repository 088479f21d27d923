#include "formats/textures.h"

#include "os/file.h"

#include <spng.h>

static bool decode(spng_ctx *decoder, const Text *file, Image *image, int *status) {
    struct spng_ihdr header;
    TRY(!(*status = spng_set_png_buffer(decoder, text_string(file), file->count)));
    TRY(!(*status = spng_set_image_limits(decoder, MAX_SIDE, MAX_SIDE)) &&
        !(*status = spng_get_ihdr(decoder, &header)));
    TRY(image_resize(image, (int)header.width, (int)header.height));
    TRY(!(*status = spng_decode_image(decoder, image->pixels.items,
                                      image->pixels.count * sizeof(PackedColor), SPNG_FMT_RGBA8,
                                      SPNG_DECODE_TRNS)));
    image->bottom_up = false;
    for (int y = 0; y < image->height / 2; y++)
        for (int x = 0; x < image->width; x++)
            SWAP(PackedColor, image_row(image, y)[x], image_row(image, image->height - 1 - y)[x]);
    image->bottom_up = true;
    return true;
}

static bool read_png(const char *path, Image *image, Error *error) {
    Text file = {0};
    spng_ctx *decoder = spng_ctx_new(0);
    int status = 0;
    const bool ok =
        decoder && file_read(path, &file, error) && decode(decoder, &file, image, &status);
    if (status)
        error_set(error, false, "%s: expected a PNG of at most %d pixels a side: %s", path,
                  MAX_SIDE, spng_strerror(status));
    spng_ctx_free(decoder);
    text_free(&file);
    return ok;
}

static size_t find_file(const Textures *textures, const char *path) {
    size_t index = 0;
    while (index < textures->files.count && strcmp(textures->files.items[index].path, path) != 0)
        index++;
    return index;
}

static bool add_file(Textures *textures, const char *path) {
    const TextureFile file = {strdup(path), .texture = calloc(1, sizeof(Texture))};
    if (file.path && file.texture && PUSH(&textures->files, file))
        return true;
    free(file.path);
    free(file.texture);
    return false;
}

bool textures_load(Textures *textures, const char *path, Error *error) {
    const size_t index = find_file(textures, path);
    const bool is_known = index < textures->files.count;
    const uint64_t stamp = file_stamp(path);
    if (is_known && stamp && stamp == textures->files.items[index].stamp)
        return true;
    Image image = {0};
    const bool ok = read_png(path, &image, error) && (is_known || add_file(textures, path));
    if (ok) {
        TextureFile *file = &textures->files.items[index];
        SWAP(Image, file->texture->image, image);
        file->texture->serial = ++textures->loaded;
        file->stamp = stamp;
    }
    image_free(&image);
    return ok;
}

const Texture *textures_find(const Textures *textures, const char *path) {
    const size_t index = find_file(textures, path);
    return index < textures->files.count ? textures->files.items[index].texture : NULL;
}

void textures_free(Textures *textures) {
    for (size_t i = 0; i < textures->files.count; i++) {
        TextureFile *file = &textures->files.items[i];
        free(file->path);
        image_free(&file->texture->image);
        free(file->texture);
    }
    RELEASE(&textures->files);
}
