/* What there is to say of an element that has been picked. */
#pragma once

#include "view/cuts.h"

/* Appends lines that give its number, its type, its centre and its measure. `shape` is the one that
 * is not stretched. */
bool element_describe(Strings *lines, const Shape *shape, ElementId id);
