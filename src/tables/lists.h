/* Rows in brackets, as Python, JSON, Mathematica and MATLAB print them. */
#pragma once

#include "tables/sheet.h"

/* Whether the text is such a list, perhaps after "points =" or "array(". */
bool lists_recognise(Scanner scanner);

bool lists_split(Sheet *sheet, Scanner *scanner);
