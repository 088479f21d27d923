/* The PNG files that have been read as textures. */
#pragma once

#include "render/image.h"

typedef struct {
    char *path;
    uint64_t stamp;
    Texture *texture;
} TextureFile;

/* All zeros is empty. */
typedef struct {
    ARRAY(TextureFile) files;
    uint64_t loaded; /* how many ever */
} Textures;

/* Reads the file unless it is there already, unchanged. A texture keeps its address. */
bool textures_load(Textures *textures, const char *path, Error *error);

/* NULL if it has not been loaded. */
const Texture *textures_find(const Textures *textures, const char *path);

void textures_free(Textures *textures);
