/* Evaluates the tree with a linear form in place of each number. Sums, products, quotients and
 * small whole powers are exact. Any other function of constants is taken in doubles. */
#include "values/formula_linear.h"

#include "values/formula_tree.h"

#include <assert.h>
#include <math.h>

/* Past this size, a power is of no use as a coefficient. */
enum { MOST_BITS = 4096 };

/* A form is `width` numbers in a row: its constant term, then its coefficients. */
typedef struct {
    int width;
    Rationals stack;
    Error *error;
} FormStack;

static bool fail_not_linear(const FormStack *forms) {
    return FAIL_USAGE(forms->error, "the formula must be linear in the axes");
}

static bool fail_not_finite(const FormStack *forms) {
    return FAIL_USAGE(forms->error, "a coefficient of the formula is not a finite number");
}

static bool is_constant(const FormStack *forms, mpq_srcptr form) {
    for (int i = 1; i < forms->width; i++)
        if (mpq_sgn(&form[i]) != 0)
            return false;
    return true;
}

static void exchange(const FormStack *forms, mpq_ptr a, mpq_ptr b) {
    for (int i = 0; i < forms->width; i++)
        mpq_swap(&a[i], &b[i]);
}

static bool set_constant(const FormStack *forms, mpq_ptr form, double value) {
    if (!isfinite(value))
        return fail_not_finite(forms);
    rational_from_double(form, value);
    for (int i = 1; i < forms->width; i++)
        mpq_set_ui(&form[i], 0, 1);
    return true;
}

static bool multiply(const FormStack *forms, mpq_ptr a, mpq_ptr b) {
    if (!is_constant(forms, b))
        exchange(forms, a, b);
    if (!is_constant(forms, b))
        return fail_not_linear(forms);
    for (int i = 0; i < forms->width; i++)
        mpq_mul(&a[i], &a[i], b);
    return true;
}

static bool divide(const FormStack *forms, mpq_ptr a, mpq_ptr b) {
    if (!is_constant(forms, b))
        return fail_not_linear(forms);
    if (mpq_sgn(b) == 0)
        return fail_not_finite(forms);
    mpq_inv(b, b);
    return multiply(forms, a, b);
}

static bool apply_to_constants(const FormStack *forms, const FormulaNode *node, mpq_ptr operands) {
    double values[3] = {0};
    for (int k = 0; k < node_operand_count(node); k++) {
        mpq_srcptr operand = operands + (ptrdiff_t)k * forms->width;
        if (!is_constant(forms, operand))
            return fail_not_linear(forms);
        values[k] = rational_to_double(operand);
    }
    return set_constant(forms, operands, node_apply(node, values));
}

static bool raise_to_power(const FormStack *forms, const FormulaNode *node, mpq_ptr base,
                           mpq_srcptr exponent) {
    if (!is_constant(forms, exponent))
        return fail_not_linear(forms);
    if (mpq_cmp_ui(exponent, 1, 1) == 0)
        return true;
    const double power = rational_to_double(exponent);
    const size_t bits = mpz_sizeinbase(mpq_numref(base), 2) + mpz_sizeinbase(mpq_denref(base), 2);
    if (!is_constant(forms, base) || mpq_sgn(base) == 0 || power != floor(power) ||
        fabs(power) * (double)bits > MOST_BITS)
        return apply_to_constants(forms, node, base);
    mpz_pow_ui(mpq_numref(base), mpq_numref(base), (unsigned long)fabs(power));
    mpz_pow_ui(mpq_denref(base), mpq_denref(base), (unsigned long)fabs(power));
    if (power < 0)
        mpq_inv(base, base);
    return true;
}

/* Leaves the result in place of the first operand. */
static bool apply(const FormStack *forms, const FormulaNode *node, mpq_ptr first) {
    mpq_ptr second = first + forms->width;
    switch (node->kind) {
    case NODE_NUMBER:
        return set_constant(forms, first, node->number);
    case NODE_VARIABLE:
        assert(node->variable + 1 < forms->width);
        for (int i = 0; i < forms->width; i++)
            mpq_set_ui(&first[i], i == node->variable + 1, 1);
        return true;
    case NODE_NEGATE:
        for (int i = 0; i < forms->width; i++)
            mpq_neg(&first[i], &first[i]);
        return true;
    case NODE_ADD:
    case NODE_SUBTRACT:
        for (int i = 0; i < forms->width; i++)
            (node->kind == NODE_ADD ? mpq_add : mpq_sub)(&first[i], &first[i], &second[i]);
        return true;
    case NODE_MULTIPLY:
        return multiply(forms, first, second);
    case NODE_DIVIDE:
        return divide(forms, first, second);
    case NODE_POWER:
        return raise_to_power(forms, node, first, second);
    case NODE_CHOOSE:
        if (!is_constant(forms, first))
            return fail_not_linear(forms);
        exchange(forms, first, mpq_sgn(first) != 0 ? second : second + forms->width);
        return true;
    default:
        return apply_to_constants(forms, node, first);
    }
}

static bool evaluate(FormStack *forms, const Formula *formula, Rationals *row) {
    const size_t width = (size_t)forms->width;
    size_t waiting = 0;
    for (size_t i = 0; i < formula->nodes.count; i++) {
        const FormulaNode *node = &formula->nodes.items[i];
        waiting -= (size_t)node_operand_count(node);
        if (forms->stack.count == waiting * width)
            TRY(rationals_add(&forms->stack, width));
        assert(forms->stack.items);
        TRY(apply(forms, node, &forms->stack.items[waiting++ * width]));
    }
    assert(waiting == 1);
    for (size_t i = 0; i < width; i++)
        if (!(fabs(rational_to_double(&forms->stack.items[i])) < 1e150))
            return fail_not_finite(forms);
    TRY(rationals_add(row, width));
    exchange(forms, &row->items[row->count - width], forms->stack.items);
    return true;
}

bool formula_linear(const Formula *formula, int variable_count, Rationals *row, Error *error) {
    FormStack forms = {.width = variable_count + 1, .error = error};
    const bool ok = evaluate(&forms, formula, row);
    rationals_free(&forms.stack);
    return ok;
}
