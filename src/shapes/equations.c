#include "shapes/equations.h"

bool equations_add(Equations *equations, const char *text, Error *error) {
    if (equations->count == MAX_EQUATIONS)
        return FAIL_USAGE(error, "a system may have at most %d equations", MAX_EQUATIONS);
    Slice left = slice_of(text), right = slice_of("0");
    if (strpbrk(text, "<>") && !strchr(text, '?'))
        return FAIL_USAGE(error, "expected an equation, found the inequality '%s'", text);
    if (!slice_split(left, "==", &left, &right) && !strchr(text, '?'))
        slice_split(left, "=", &left, &right);
    Formula *formula =
        formula_create_difference(left, right, (Names){.find_variable = axis_from_name}, error);
    TRY(formula);
    equations->dimension = MAX(equations->dimension, formula_variable_count(formula));
    equations->formulas[equations->count++] = formula;
    return true;
}

void equations_free(Equations *equations) {
    for (int i = 0; i < equations->count; i++)
        formula_free(equations->formulas[i]);
    equations->count = 0;
}
