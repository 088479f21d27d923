/* The shapes that have names. */
#pragma once

#include "base/text.h"

typedef struct {
    const char *name, *expression;
} NamedShape;

/* Ends with an entry of NULLs. */
extern const NamedShape NAMED_SHAPES[];

/* The expression for a name, or NULL. Case, and spaces for hyphens, do not matter. */
const char *names_find(Slice name);

/* The text of --list. */
void names_describe(Text *text);
