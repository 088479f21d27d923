/* Writes artwork as TikZ that is meant to be edited: with its styles at the top, a named coordinate
 * for each vertex, and the fonts of the document that it stands in. */
#pragma once

#include "render/vector/artwork.h"

typedef struct {
    bool is_document; /* rather than a picture to be input */
    bool passes_tex;  /* the user's texts are TeX already */
    const char *command;
} TikzOptions;

bool tikz_write(Text *text, const Artwork *artwork, const TikzOptions *options);

/* Whether any text has characters that pdflatex does not know without a further package. */
bool tikz_needs_unicode(const Artwork *artwork);
