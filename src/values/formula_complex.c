#include "values/formula_complex.h"

#include "values/formula_tree.h"

#include <assert.h>
#include <math.h>

bool formula_check_complex(const Formula *formula, Error *error) {
    for (size_t i = 0; i < formula->nodes.count; i++) {
        const FormulaNode *node = &formula->nodes.items[i];
        if (node->kind == NODE_CHOOSE || (node->kind == NODE_CALL && !node->function->on_complex))
            return FAIL_USAGE(error, "'%s' has no meaning for complex numbers",
                              node->kind == NODE_CALL ? node->function->name : "?");
    }
    return true;
}

/* Small whole powers are products, which are quicker and exact at 0. */
static double complex raise_to(double complex base, double complex exponent) {
    const double whole = creal(exponent);
    if (cimag(exponent) != 0 || whole != floor(whole) || fabs(whole) > 64)
        return cpow(base, exponent);
    double complex product = 1;
    for (int i = 0; i < (int)fabs(whole); i++)
        product *= base;
    return whole < 0 ? 1 / product : product;
}

static double complex node_value(const FormulaNode *node, const double complex *point,
                                 const double complex *operands) {
    switch (node->kind) {
    case NODE_NUMBER:
        return node->number;
    case NODE_VARIABLE:
        return point[node->variable];
    case NODE_NEGATE:
        return 0 - operands[0];
    case NODE_ADD:
        return operands[0] + operands[1];
    case NODE_SUBTRACT:
        return operands[0] - operands[1];
    case NODE_MULTIPLY:
        return operands[0] * operands[1];
    case NODE_DIVIDE:
        return operands[0] / operands[1];
    case NODE_POWER:
        return raise_to(operands[0], operands[1]);
    default:
        assert(node->kind == NODE_CALL);
        return node->function->on_complex(operands[0]);
    }
}

double complex formula_complex_value(const Formula *formula, const double complex *point) {
    double complex stack[MAX_WAITING];
    stack[0] = NAN;
    int waiting = 0;
    for (size_t i = 0; i < formula->nodes.count; i++) {
        const FormulaNode *node = &formula->nodes.items[i];
        waiting -= node_operand_count(node);
        assert(waiting >= 0);
        stack[waiting] = node_value(node, point, &stack[waiting]);
        waiting++;
    }
    return stack[0];
}
