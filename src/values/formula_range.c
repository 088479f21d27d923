#include "values/formula_range.h"

#include "values/formula_tree.h"

#include <assert.h>

static const Interval UNKNOWN = {NAN, NAN};

static bool is_known(Interval range) {
    return isfinite(range.low) && isfinite(range.high);
}

static bool holds_zero(Interval range) {
    return range.low <= 0 && range.high >= 0;
}

/* The range of the absolute values. */
static Interval sizes_of(Interval range) {
    const double a = fabs(range.low), b = fabs(range.high);
    return (Interval){holds_zero(range) ? 0 : fmin(a, b), fmax(a, b)};
}

/* For an operation that is monotonic in each operand while the other is held. */
static Interval from_corners(const FormulaNode *node, Interval first, Interval second) {
    Interval range = EMPTY_INTERVAL;
    for (int corner = 0; corner < 4; corner++) {
        const double value =
            node_apply(node, (const double[]){corner % 2 ? first.high : first.low,
                                              corner / 2 ? second.high : second.low});
        if (!isfinite(value))
            return UNKNOWN;
        interval_include(&range, value);
    }
    return range;
}

static Interval power_range(const FormulaNode *node, Interval base, Interval exponent) {
    const bool is_whole = exponent.low == exponent.high && exponent.low == floor(exponent.low);
    if ((base.low < 0 && !is_whole) || (holds_zero(base) && exponent.low < 0))
        return UNKNOWN;
    const bool is_even = is_whole && fmod(exponent.low, 2) == 0;
    return from_corners(node, is_even ? sizes_of(base) : base, exponent);
}

static Interval call_range(const FormulaNode *node, Interval first, Interval second) {
    if (node->function->course == RISES)
        return from_corners(node, first, second);
    if (node->function->course == GROWS_OUTWARD)
        return from_corners(node, sizes_of(first), sizes_of(second));
    if (node->function->course == COURSE_UNKNOWN)
        return UNKNOWN;
    const double reach = (first.high - first.low) / 2,
                 middle = node->function->unary(first.low + reach);
    return (Interval){fmax(middle - reach, -1), fmin(middle + reach, 1)};
}

static Interval node_range(const FormulaNode *node, const Interval *box, const Interval *operands) {
    if (node->kind == NODE_NUMBER)
        return (Interval){node->number, node->number};
    if (node->kind == NODE_VARIABLE)
        return box[node->variable];
    const Interval first = operands[0], second = operands[node_operand_count(node) > 1];
    if (node->kind == NODE_CHOOSE || (node->kind == NODE_DIVIDE && holds_zero(second)))
        return UNKNOWN;
    if (node->kind == NODE_POWER)
        return power_range(node, first, second);
    if (node->kind == NODE_CALL)
        return call_range(node, first, second);
    return from_corners(node, first, second);
}

Interval formula_range(const Formula *formula, const Interval *box) {
    Interval stack[MAX_WAITING] = {0};
    int waiting = 0;
    for (size_t i = 0; i < formula->nodes.count; i++) {
        const FormulaNode *node = &formula->nodes.items[i];
        waiting -= node_operand_count(node);
        assert(waiting >= 0);
        stack[waiting] = node_range(node, box, &stack[waiting]);
        if (!is_known(stack[waiting++]))
            return UNKNOWN;
    }
    return stack[0];
}
