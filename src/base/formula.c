#include "base/formula.h"

#include <ctype.h>
#include <math.h>
#include <muParserDLL.h>
#include <pthread.h>

/* muparser's ecUNASSIGNABLE_TOKEN, which its C header does not name. */
enum { UNKNOWN_TOKEN = 1 };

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

/* The length of the number that `text` begins with, if any. */
static size_t number_length(Slice text) {
    size_t length = 0;
    while (length < text.length && (is_digit(text.start[length]) || text.start[length] == '.'))
        length++;
    size_t end = length + 1;
    if (!length || end >= text.length || tolower((unsigned char)text.start[length]) != 'e')
        return length;
    end += text.start[end] == '-' || text.start[end] == '+';
    for (; end < text.length && is_digit(text.start[end]); end++)
        length = end + 1;
    return length;
}

static size_t name_length(Slice text) {
    size_t length = 0;
    while (length < text.length &&
           (isalpha((unsigned char)text.start[length]) || text.start[length] == '_' ||
            (length && is_digit(text.start[length]))))
        length++;
    return length;
}

/* Respells for muparser what people also write: X for x, 2x for 2*x, and x**2 for x^2. */
static void respell(Text *out, Slice text) {
    while (text.length) {
        const size_t number = number_length(text);
        const bool power = text.length > 1 && text.start[0] == '*' && text.start[1] == '*';
        const size_t length = power ? 2 : MAX(MAX(number, name_length(text)), 1);
        for (size_t i = power; i < length; i++)
            text_append(out, &(char){(char)(power ? '^' : tolower((unsigned char)text.start[i]))},
                        1);
        text = (Slice){text.start + length, text.length - length};
        if (number && text.length && (name_length(text) || text.start[0] == '('))
            text_add(out, "*");
    }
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
    const char *token = mupGetErrorToken(formula->parser);
    if (mupGetErrorCode(formula->parser) == UNKNOWN_TOKEN && isalpha((unsigned char)token[0]))
        return FAIL_USAGE(error,
                          "the name \"%.*s\" means nothing in '%.200s'; write a product with '*'",
                          (int)name_length(slice_of(token)), token, text);
    return FAIL_USAGE(error, "expected a number or formula, found '%.200s': %.200s", text,
                      mupGetErrorMsg(formula->parser));
}

Formula *formula_create(Slice text, const Variable *variables, size_t count, Error *error) {
    if (!check_form(text, error))
        return NULL;
    Formula *formula = calloc(1, sizeof *formula);
    Text copy = {0};
    respell(&copy, text);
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
    while (text->length) {
        *name = (Slice){text->start, name_length(*text)};
        const size_t length = MAX(MAX(name->length, number_length(*text)), 1);
        *text = (Slice){text->start + length, text->length - length};
        if (name->length)
            return true;
    }
    return false;
}
