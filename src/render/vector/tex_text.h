/* Text as LaTeX must be given it, if it is to print just that. */
#pragma once

#include "base/text.h"

void text_add_tex(Text *text, Slice words);

/* Whether all of it has a spelling that plain pdflatex knows. */
bool tex_knows(Slice words);
