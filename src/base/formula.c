#include "base/formula.h"

#include <ctype.h>
#include <math.h>
#include <muParserDLL.h>
#include <pthread.h>

struct Formula {
    muParserHandle_t parser;
};

/* muparser sets up shared locale objects and passes messages through one static buffer. */
static pthread_mutex_t muparser_lock = PTHREAD_MUTEX_INITIALIZER;

/* Refuses what muparser would take but users do not mean: assignments and lists. */
static bool check_form(Slice text, Error *error) {
    int depth = 0;
    for (size_t i = 0; i < text.length; i++) {
        const char c = text.start[i];
        depth += (c == '(') - (c == ')');
        if (depth > MAX_NESTING)
            return FAIL_USAGE(error, "a formula may be nested at most %d deep", MAX_NESTING);
        const bool compares = (i > 0 && strchr("<>=!", text.start[i - 1])) ||
                              (i + 1 < text.length && text.start[i + 1] == '=');
        if (c == ',' && depth == 0)
            return FAIL_USAGE(error,
                              "expected one number, found '%.*s' (write decimals with a point)",
                              SLICE_ARGS(text));
        if ((c == '=' && !compares) || c == '"' || (unsigned char)c > '~')
            return FAIL_USAGE(error, "expected a number or formula in plain ASCII, found '%.*s'",
                              SLICE_ARGS(text));
    }
    return true;
}

static bool compile(Formula *formula, const char *text, const Variable *variables, size_t count,
                    Error *error) {
    formula->parser = mupCreate(muBASETYPE_FLOAT);
    mupDefineConst(formula->parser, "pi", M_PI);
    mupDefineConst(formula->parser, "e", M_E);
    mupDefineConst(formula->parser, "phi", (1 + sqrt(5)) / 2);
    mupDefineFun1(formula->parser, "floor", floor, true);
    for (size_t i = 0; i < count; i++)
        mupDefineVar(formula->parser, variables[i].name, variables[i].value);
    mupSetExpr(formula->parser, text);
    if (!mupError(formula->parser)) {
        mupEval(formula->parser);
        if (!mupError(formula->parser))
            return true;
    }
    return FAIL_USAGE(error, "expected a number or formula, found '%.200s': %.200s", text,
                      mupGetErrorMsg(formula->parser));
}

Formula *formula_create(Slice text, const Variable *variables, size_t count, Error *error) {
    if (!check_form(text, error))
        return NULL;
    Formula *formula = calloc(1, sizeof *formula);
    Text copy = {0};
    text_append(&copy, text.start, text.length);
    pthread_mutex_lock(&muparser_lock);
    const bool ok =
        formula && !copy.failed && compile(formula, text_string(&copy), variables, count, error);
    pthread_mutex_unlock(&muparser_lock);
    text_free(&copy);
    if (ok)
        return formula;
    formula_free(formula);
    return NULL;
}

void formula_free(Formula *formula) {
    if (formula && formula->parser)
        mupRelease(formula->parser);
    free(formula);
}

double formula_value(Formula *formula) {
    return mupEval(formula->parser);
}

/* Most settings are a plain number or a lone variable, which need no parser. */
static bool evaluate_simply(Slice text, const Variable *variables, size_t count, double *value) {
    for (size_t i = 0; i < count; i++) {
        if (slice_is(text, variables[i].name)) {
            *value = *variables[i].value;
            return true;
        }
    }
    char digits[64] = "";
    if (!text.length || text.length >= sizeof digits)
        return false;
    memcpy(digits, text.start, text.length);
    char *end = NULL;
    *value = strtod(digits, &end);
    return !*end;
}

bool formula_evaluate(Slice text, const Variable *variables, size_t count, double *value,
                      Error *error) {
    if (!evaluate_simply(text, variables, count, value)) {
        Formula *formula = formula_create(text, variables, count, error);
        TRY(formula);
        *value = formula_value(formula);
        formula_free(formula);
    }
    return isfinite(*value) || FAIL_USAGE(error, "'%.*s' is not a finite number", SLICE_ARGS(text));
}

bool formula_next_name(Slice *text, Slice *name) {
    const char *c = text->start, *end = c + text->length;
    while (c < end) {
        const char *start = c;
        while (c < end && (isalnum((unsigned char)*c) || *c == '_'))
            c++;
        if (c > start && isalpha((unsigned char)*start)) {
            *name = (Slice){start, (size_t)(c - start)};
            *text = (Slice){c, (size_t)(end - c)};
            return true;
        }
        c += c == start;
    }
    return false;
}
