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
    equations->texts[equations->count] = text;
    equations->formulas[equations->count++] = formula;
    return true;
}

void equations_free(Equations *equations) {
    for (int i = 0; i < equations->count; i++)
        formula_free(equations->formulas[i]);
    equations->count = 0;
}

bool equations_blame_point(const Equations *equations, int which, const char *fault, Error *error) {
    Text place = {0};
    for (int axis = 0; axis < equations->dimension; axis++)
        text_format(&place, "%s%s=%.4g", axis ? ", " : "", axis_name(axis, equations->dimension),
                    equations->point[axis]);
    error_set(error, false,
              "'%s' %s at %s; choose a --box that avoids the place, or rewrite the formula",
              equations->texts[which], fault, text_string(&place));
    text_free(&place);
    return false;
}

bool equations_value(Equations *equations, int which, double *value, Error *error) {
    *value = formula_value(equations->formulas[which], equations->point);
    return fabs(*value) < 1e100 ||
           equations_blame_point(equations, which, "is undefined or infinite", error);
}
