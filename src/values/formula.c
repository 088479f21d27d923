/* Evaluates formulas in doubles, at one point or along a row of them. */
#include "values/formula_tree.h"

#include <assert.h>
#include <math.h>

/* Points that are evaluated together: enough to outweigh the choice of an operation. */
enum { BATCH = 32 };

void formula_free(Formula *formula) {
    if (formula)
        RELEASE(&formula->nodes);
    free(formula);
}

int formula_variable_count(const Formula *formula) {
    int count = 0;
    for (size_t i = 0; i < formula->nodes.count; i++)
        if (formula->nodes.items[i].kind == NODE_VARIABLE)
            count = MAX(count, formula->nodes.items[i].variable + 1);
    return count;
}

static bool add_form(Formula *formula, const Form *form, int count) {
    bool has_terms = form->offset != 0 || vector_length(form->slope, count) == 0;
    if (has_terms)
        TRY(PUSH(&formula->nodes, (FormulaNode){NODE_NUMBER, .number = form->offset}));
    for (int i = 0; i < count; i++) {
        if (form->slope[i] == 0)
            continue;
        TRY(PUSH(&formula->nodes, (FormulaNode){NODE_VARIABLE, .variable = i}));
        if (form->slope[i] != 1)
            TRY(PUSH(&formula->nodes, (FormulaNode){NODE_NUMBER, .number = form->slope[i]}) &&
                PUSH(&formula->nodes, (FormulaNode){.kind = NODE_MULTIPLY}));
        if (has_terms)
            TRY(PUSH(&formula->nodes, (FormulaNode){.kind = NODE_ADD}));
        has_terms = true;
    }
    return true;
}

Formula *formula_substitute(const Formula *formula, const Affine *map) {
    Formula *result = calloc(1, sizeof *result);
    bool ok = result != NULL;
    for (size_t i = 0; ok && i < formula->nodes.count; i++) {
        const FormulaNode *node = &formula->nodes.items[i];
        ok = node->kind == NODE_VARIABLE ? add_form(result, &map->rows[node->variable], map->inputs)
                                         : PUSH(&result->nodes, *node);
    }
    if (ok)
        return result;
    formula_free(result);
    return NULL;
}

static bool node_may_jump(const FormulaNode *node) {
    if (node->kind == NODE_CALL)
        return node->function->jumps;
    /* The node before is the divisor or exponent. A number there has no minus sign. */
    if (node->kind == NODE_DIVIDE || node->kind == NODE_POWER)
        return node[-1].kind != NODE_NUMBER || node[-1].number < 0;
    return node->kind == NODE_CHOOSE;
}

bool formula_may_jump(const Formula *formula) {
    for (size_t i = 0; i < formula->nodes.count; i++)
        if (node_may_jump(&formula->nodes.items[i]))
            return true;
    return false;
}

double node_apply(const FormulaNode *node, const double *operands) {
    switch (node->kind) {
    case NODE_NEGATE:
        return -operands[0];
    case NODE_ADD:
        return operands[0] + operands[1];
    case NODE_SUBTRACT:
        return operands[0] - operands[1];
    case NODE_MULTIPLY:
        return operands[0] * operands[1];
    case NODE_DIVIDE:
        return operands[0] / operands[1];
    case NODE_POWER:
        return formula_power(operands[0], operands[1]);
    case NODE_CHOOSE:
        return operands[0] != 0 ? operands[1] : operands[2];
    default:
        assert(node->kind == NODE_CALL);
        if (node->function->unary)
            return node->function->unary(operands[0]);
        return node->function->binary(operands[0], operands[1]);
    }
}

static double node_value(const FormulaNode *node, const double *point, const double *operands) {
    if (node->kind == NODE_NUMBER)
        return node->number;
    if (node->kind == NODE_VARIABLE) {
        assert(point);
        return point[node->variable];
    }
    return node_apply(node, operands);
}

double formula_value(const Formula *formula, const double *point) {
    double stack[MAX_WAITING];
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

/* A value at each point of a batch. If it is the same at all, only the first is set. */
typedef struct {
    bool varies;
    double values[BATCH];
} ValueBatch;

static void spread(ValueBatch *batch) {
    for (int i = 1; i < BATCH && !batch->varies; i++)
        batch->values[i] = batch->values[0];
    batch->varies = true;
}

/* Leaves the result in the first operand. The commonest operations have loops of their own, which
 * the compiler turns into vector instructions. */
static void apply_to_batch(const FormulaNode *node, ValueBatch *operands, int count) {
    double *result = operands[0].values;
    const double *second = operands[MIN(count - 1, 1)].values, *third = operands[count - 1].values;
    const bool squares = node->kind == NODE_POWER && !operands[1].varies && second[0] == 2;
    for (int k = 0; k < count; k++)
        spread(&operands[k]);
    if (squares) {
        for (int i = 0; i < BATCH; i++)
            result[i] *= result[i];
    } else if (node->kind == NODE_ADD) {
        for (int i = 0; i < BATCH; i++)
            result[i] += second[i];
    } else if (node->kind == NODE_SUBTRACT) {
        for (int i = 0; i < BATCH; i++)
            result[i] -= second[i];
    } else if (node->kind == NODE_MULTIPLY) {
        for (int i = 0; i < BATCH; i++)
            result[i] *= second[i];
    } else {
        for (int i = 0; i < BATCH; i++)
            result[i] = node_apply(node, (const double[]){result[i], second[i], third[i]});
    }
}

static void evaluate_batch(const Formula *formula, const double *point, const ValueBatch *firsts,
                           ValueBatch *stack) {
    int waiting = 0;
    for (size_t i = 0; i < formula->nodes.count; i++) {
        const FormulaNode *node = &formula->nodes.items[i];
        const int count = node_operand_count(node);
        waiting -= count;
        assert(waiting >= 0);
        ValueBatch *operands = &stack[waiting++];
        bool varies = false;
        double fixed[3] = {0};
        for (int k = 0; k < count; k++) {
            varies |= operands[k].varies;
            fixed[k] = operands[k].values[0];
        }
        if (node->kind == NODE_VARIABLE && node->variable == 0) {
            operands[0] = *firsts;
        } else if (varies) {
            apply_to_batch(node, operands, count);
        } else {
            operands[0].varies = false;
            operands[0].values[0] = node_value(node, point, fixed);
        }
    }
    spread(&stack[0]);
}

void formula_values(const Formula *formula, const double *point, const double *firsts, size_t count,
                    double *values) {
    ValueBatch stack[MAX_WAITING], batch = {.varies = true};
    stack[0] = batch;
    for (size_t done = 0; done < count; done += BATCH) {
        const size_t size = MIN(count - done, BATCH) * sizeof(double);
        memcpy(batch.values, firsts + done, size);
        evaluate_batch(formula, point, &batch, stack);
        memcpy(values + done, stack[0].values, size);
    }
}
