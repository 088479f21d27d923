/* The ways to write a Coxeter diagram. Each parser starts from an empty diagram and moves `at` past
 * what it takes. */
#pragma once

#include "shapes/coxeter.h"

/* Whether `at` begins like x3o3o. */
bool notation_is_diagram(const char *at);
bool notation_parse_diagram(const char **at, Diagram *diagram, Error *error);

/* The marks of a Schlaefli symbol, such as 5/2,5,3, without its braces. */
bool notation_parse_symbol(const char **at, Diagram *diagram, Error *error);

typedef struct Family Family;

/* NULL if there is none of that name. Its names are offered to `suggestion`. */
const Family *family_find(Slice name, Suggestion *suggestion);

/* Parses the family's one argument, such as the 7 of cube(7). */
bool family_parse(const Family *family, const char **at, Diagram *diagram, Error *error);

static inline void skip_spaces(const char **at) {
    *at += strspn(*at, " \t");
}
