/* The core's structs, as an archive holds them. A field that bears on a picture must be added here.
 * Those for shaders, prints and caches are left out. */
#pragma once

#include "base/archive.h"
#include "render/image.h"
#include "shape/archive.h"
#include "view/cameras.h"

/* What views point to. Writing adds to it, and it must have been read before any view is. */
typedef struct {
    ARRAY(ElementSet) sets;
    ARRAY(Texture) textures; /* while writing, these borrow their pixels */
} ViewParts;

void archive_framing(Archive *archive, Framing *framing);
void archive_view(Archive *archive, View *view, ViewParts *parts);
void archive_view_parts(Archive *archive, ViewParts *parts);

void view_parts_free(ViewParts *parts, bool owns_pixels);
