/* A formula's expression tree, for the files that parse and evaluate it. */
#pragma once

#include "values/formula.h"

/* Exactly one of `unary` and `binary` is set. */
/* What is known of a function's values between two arguments. */
typedef enum {
    COURSE_UNKNOWN,
    RISES,         /* with each argument */
    GROWS_OUTWARD, /* with the size of each */
    WAVES,         /* within -1 and 1, with a slope of at most 1 */
} Course;

typedef struct {
    const char *name;
    double (*unary)(double);
    double (*binary)(double, double);
    bool takes_list; /* of one or more arguments, which `binary` combines from the left */
    double _Complex (*on_complex)(double _Complex); /* may be NULL */
    bool jumps;                                     /* has a step or a pole */
    Course course;
} Function;

/* Finds a function by its name, or a comparison by its sign. NULL if there is none. */
const Function *formula_find_function(Slice name);

double formula_power(double base, double exponent);

typedef enum {
    NODE_NUMBER,
    NODE_VARIABLE,
    NODE_NEGATE,
    NODE_ADD,
    NODE_SUBTRACT,
    NODE_MULTIPLY,
    NODE_DIVIDE,
    NODE_POWER,
    NODE_CALL,
    NODE_CHOOSE, /* condition ? first : second */
} FormulaNodeKind;

typedef struct {
    FormulaNodeKind kind;
    union {
        double number;
        int variable;
        const Function *function;
    };
} FormulaNode;

/* How many values may wait for an operation at once: in what a user writes, and once a sum has been
 * put in place of a variable. */
enum { MOST_WRITTEN_WAITING = 4 * MAX_NESTING, MAX_WAITING = MOST_WRITTEN_WAITING + 2 };

/* Each node follows its operands, so a stack evaluates the tree without recursion. */
struct Formula {
    ARRAY(FormulaNode) nodes;
};

static inline int node_operand_count(const FormulaNode *node) {
    switch (node->kind) {
    case NODE_NUMBER:
    case NODE_VARIABLE:
        return 0;
    case NODE_NEGATE:
        return 1;
    case NODE_CALL:
        return node->function->unary ? 1 : 2;
    case NODE_CHOOSE:
        return 3;
    default:
        return 2;
    }
}

/* The value of a node that has operands. */
double node_apply(const FormulaNode *node, const double *operands);
