/* The ways to write a Coxeter diagram. Each parser starts from an empty diagram and moves `at` past
 * what it takes. */
#pragma once

#include "wythoff/coxeter.h"

/* Whether `at` begins like x3o3o. */
bool notation_is_diagram(const char *at);
bool notation_parse_diagram(const char **at, Diagram *diagram, Error *error);

/* The marks of a Schlaefli symbol, such as 5/2,5,3, without its braces. */
bool notation_parse_symbol(const char **at, Diagram *diagram, Error *error);

/* A symbol with letters before it, such as rr{4,3}. The parser stops at its closing brace. */
bool notation_is_extended_symbol(const char *at);
bool notation_parse_extended_symbol(const char **at, Diagram *diagram, Error *error);

/* P or P/Q, and the greatest divisor of the two. */
bool notation_parse_fraction(const char **at, LinkMark *mark, uint32_t *divisor, Error *error);

/* Shapes whose diagram follows from their arguments, such as the 7 of cube(7). */
typedef struct Family {
    const char *name, *arguments;
    bool (*parse)(const struct Family *family, const char **at, Diagram *diagram, Error *error);
} Family;

/* Ends with a row of zeros. */
extern const Family FAMILIES[];

/* NULL if there is none of that name. Its names are offered to `suggestion`. */
const Family *family_find(Slice name, Suggestion *suggestion);

static inline void skip_spaces(const char **at) {
    *at += strspn(*at, " \t");
}
