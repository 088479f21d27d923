#include "render/image.h"

#include "base/file.h"
#include "base/processor.h"
#include "scene/options.h"

#include <spng.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "a PackedColor is taken to lie in memory as R, G, B, A");

bool image_resize(Image *image, int width, int height) {
    TRY(RESIZE(&image->pixels, (size_t)width * (size_t)height));
    image->width = width;
    image->height = height;
    return true;
}

void image_free(Image *image) {
    RELEASE(&image->pixels);
}

static PackedColor straighten(PackedColor color, bool over_white) {
    const uint32_t alpha = color >> 24;
    PackedColor result = color & 0xFF000000;
    for (int shift = 0; shift < 24 && (alpha || over_white); shift += 8) {
        const uint32_t channel = color >> shift & 0xFF;
        result |= MIN(over_white ? channel + 255 - alpha : (channel * 255 + alpha / 2) / alpha, 255)
                  << shift;
    }
    return result;
}

FOR_EACH_PROCESSOR static void drop_alpha(const uint8_t *restrict from, uint8_t *restrict to,
                                          size_t count) {
    typedef uint8_t Four __attribute__((vector_size(16)));
    for (; count >= 6; count -= 4, from += 16, to += 12) {
        Four pixels;
        memcpy(&pixels, from, sizeof pixels);
        pixels = __builtin_shufflevector(pixels, pixels, 0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 0,
                                         0, 0, 0);
        memcpy(to, &pixels, sizeof pixels);
    }
    for (; count > 0; count--, from += 4, to += 3)
        memcpy(to, from, 3);
}

void image_pack_row(const Image *image, int y, int channels, uint8_t *bytes) {
    const PackedColor *row = image_row(image, y), *end = row + image->width;
    if (image->opaque && channels == 3) {
        drop_alpha((const uint8_t *)row, bytes, (size_t)image->width);
        return;
    }
    for (; row < end; row++, bytes += channels) {
        const PackedColor color = image->opaque || *row >> 24 == 0xFF
                                      ? *row | 0xFF000000
                                      : straighten(*row, channels == 3);
        memcpy(bytes, &color, 3);
        if (channels == 4)
            bytes[3] = (uint8_t)(color >> 24);
    }
}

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

const Texture *textures_get(Textures *textures, const char *path, Error *error) {
    size_t index = 0;
    while (index < textures->count && strcmp(textures->items[index].path, path) != 0)
        index++;
    if (index == textures->count) {
        char *copy = RESERVE(textures, index + 1) ? strdup(path) : NULL;
        if (!copy)
            return NULL;
        textures->items[textures->count++] = (Texture){.path = copy};
    }
    Texture *texture = &textures->items[index];
    const uint64_t stamp = file_stamp(path);
    if (!stamp || stamp != texture->stamp) {
        texture->stamp = 0;
        if (!read_png(path, &texture->image, error))
            return NULL;
        texture->stamp = stamp;
    }
    return texture;
}

void textures_free(Textures *textures) {
    for (size_t i = 0; i < textures->count; i++) {
        free(textures->items[i].path);
        image_free(&textures->items[i].image);
    }
    RELEASE(textures);
}
