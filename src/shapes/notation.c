#include "shapes/notation.h"

#include <ctype.h>

static const Mark THREE = {3, 1};

static bool parse_whole(const char **at, uint32_t *value, Error *error) {
    skip_spaces(at);
    if (!is_digit(**at))
        return FAIL(error, "expected a whole number, found '%.20s'", **at ? *at : "nothing");
    for (*value = 0; is_digit(**at); ++*at) {
        *value = 10 * *value + (uint32_t)(**at - '0');
        if (*value > MAX_ELEMENTS)
            return FAIL(error, "a number in it is past the limit of 100 million elements");
    }
    return true;
}

static bool parse_mark(const char **at, Mark *mark, Error *error) {
    mark->turns = 1;
    TRY(parse_whole(at, &mark->order, error));
    if (**at == '/') {
        ++*at;
        TRY(parse_whole(at, &mark->turns, error));
    }
    if (mark->order < 2 || mark->turns < 1 || mark->turns >= mark->order)
        return FAIL(error, "expected a mark P of 2 or more, or P/Q with Q below P, found %u/%u",
                    mark->order, mark->turns);
    uint32_t divisor = mark->order;
    for (uint32_t rest = mark->turns; rest;) {
        divisor %= rest;
        SWAP(uint32_t, divisor, rest);
    }
    return divisor == 1 ||
           FAIL(error, "%u/%u is a compound of %u polygons; give the fraction in lowest terms",
                mark->order, mark->turns, divisor);
}

/* Adds a node, joined by `mark` to the node `from` unless that is -1. */
static bool add_node(Diagram *diagram, bool ringed, int from, Mark mark, Error *error) {
    if (diagram->count == MAX_DIMENSION)
        return FAIL(error, "it is past the limit of %d dimensions", MAX_DIMENSION);
    const int node = diagram->count++;
    diagram->ringed |= ringed ? node_bit(node) : 0;
    if (from >= 0)
        diagram_link(diagram, from, node, mark);
    return true;
}

bool notation_is_diagram(const char *at) {
    return at[0] && strchr("xos", at[0]) && !isalpha((unsigned char)at[1]) &&
           !(at[1] && strchr("-_.", at[1]));
}

/* The node that a reference such as *c names, or -1 if `at` is no such thing. */
static int referenced_node(const char *at, const Diagram *diagram) {
    const bool named = at[0] == '*' && at[1] >= 'a' && at[1] < 'a' + MIN(diagram->count, 26);
    return named && !isalpha((unsigned char)at[2]) ? at[1] - 'a' : -1;
}

bool notation_parse_diagram(const char **at, Diagram *diagram, Error *error) {
    int from = -1;
    for (Mark mark = {0};;) {
        int node = referenced_node(*at, diagram);
        if (node >= 0 && node != from) {
            *at += 2;
            if (from >= 0)
                diagram_link(diagram, from, node, mark);
        } else if (**at == 's') {
            return FAIL(error,
                        "snubs (the node s) are not Wythoff's construction, and are not built");
        } else if (**at == 'x' || **at == 'o') {
            node = diagram->count;
            TRY(add_node(diagram, *(*at)++ == 'x', from, mark, error));
        } else {
            return FAIL(error, "expected the node x or o, found '%.20s'", **at ? *at : "nothing");
        }
        from = is_digit(**at) ? node : -1;
        if (from >= 0) {
            TRY(parse_mark(at, &mark, error));
            continue;
        }
        skip_spaces(at);
        if (!notation_is_diagram(*at) &&
            !(referenced_node(*at, diagram) >= 0 && is_digit((*at)[2])))
            return true;
    }
}

bool notation_parse_symbol(const char **at, Diagram *diagram, Error *error) {
    TRY(add_node(diagram, true, -1, THREE, error));
    for (;; ++*at) {
        Mark mark;
        TRY(parse_mark(at, &mark, error));
        if (mark.order == 2)
            return FAIL(
                error,
                "a Schlaefli symbol with a 2 describes a tiling of the sphere, not a polytope");
        TRY(add_node(diagram, false, diagram->count - 1, mark, error));
        skip_spaces(at);
        if (**at != ',')
            return true;
    }
}

typedef enum { SIMPLEX, CUBE, CROSS, DEMICUBE, PERMUTOHEDRON, POLYGON } FamilyKind;

struct Family {
    const char *name;
    FamilyKind kind;
    uint32_t least;
};

static const Family FAMILIES[] = {
    {"simplex", SIMPLEX, 0}, {"cube", CUBE, 0},         {"cross", CROSS, 1},
    {"orthoplex", CROSS, 1}, {"demicube", DEMICUBE, 3}, {"permutohedron", PERMUTOHEDRON, 1},
    {"polygon", POLYGON, 0}, {"gon", POLYGON, 0},
};

const Family *family_find(Slice name, Suggestion *suggestion) {
    for (size_t i = 0; i < LENGTH(FAMILIES); i++) {
        if (slice_is(name, FAMILIES[i].name))
            return &FAMILIES[i];
        suggestion_offer(suggestion, FAMILIES[i].name);
    }
    return NULL;
}

bool family_parse(const Family *family, const char **at, Diagram *diagram, Error *error) {
    if (family->kind == POLYGON) {
        TRY(notation_parse_symbol(at, diagram, error));
        return diagram->count == 2 || FAIL(error, "polygon() takes one number, such as 5 or 5/2");
    }
    uint32_t dimension = 0;
    TRY(parse_whole(at, &dimension, error));
    if (dimension < family->least)
        return FAIL(error, "%s() needs a dimension of at least %u", family->name, family->least);
    for (int node = 0; node < (int)dimension; node++) {
        const bool square = (family->kind == CUBE && node == 1) ||
                            (family->kind == CROSS && node == (int)dimension - 1);
        /* A demicube forks at its start: the ringed node and its twin both join the second. */
        const int from = family->kind == DEMICUBE && node == 3 ? 1 : node - 1;
        TRY(add_node(diagram, node == 0 || family->kind == PERMUTOHEDRON, from,
                     square ? (Mark){4, 1} : THREE, error));
    }
    return true;
}
