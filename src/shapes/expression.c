/* product = term { "*" term }
 * term    = "(" product ")" | '"' file '"' | "{" symbol "}" | symbol | diagram
 *         | operation "(" product ")" | family "(" number ")" | number "-" family | name
 *
 * The text is parsed twice: first only counting, so that a mistake or a shape past the limits is
 * refused before any work, then building. */
#include "shapes/expression.h"

#include "shapes/constructions.h"
#include "shapes/names.h"
#include "shapes/notation.h"
#include "shapes/source.h"
#include "shapes/wythoff.h"
#include "values/formula.h"

#include <ctype.h>

enum { MANY_ELEMENTS = 5000000 };

typedef struct {
    const char *at;
    int depth;
    bool building;
    const ExpressionContext *context;
    Error *error;
} Parser;

static bool parse_product(Parser *parser, int top_rank, Value *value);

static bool take(Parser *parser, char c) {
    skip_spaces(&parser->at);
    const bool found = *parser->at == c;
    parser->at += found;
    return found;
}

static bool expect(Parser *parser, char c) {
    if (take(parser, c))
        return true;
    return *parser->at ? FAIL(parser->error, "expected '%c', found '%.20s'", c, parser->at)
                       : FAIL(parser->error, "expected '%c' before the end", c);
}

static bool evaluate_diagram(Parser *parser, const Diagram *diagram, int top_rank, Value *value) {
    TRY(wythoff_census(diagram, top_rank, &value->census, parser->error));
    value->shape.has_plane = true;
    return !parser->building || wythoff_build(diagram, top_rank, &value->shape.lattice,
                                              value->shape.plane, parser->error);
}

static bool parse_file(Parser *parser, char quote, Value *value) {
    const ExpressionContext *context = parser->context;
    const char *end = strchr(parser->at, quote);
    if (!end)
        return FAIL(parser->error, "a file's name lacks its closing quote");
    Text name = {0};
    text_append(&name, parser->at, (size_t)(end - parser->at));
    parser->at = end + 1;
    Lattice *lattice = &value->shape.lattice;
    const bool ok = !name.failed &&
                    (!parser->building || source_read(lattice, text_string(&name), context->options,
                                                      context->inputs, parser->error));
    /* Until it is read, a file counts as the least that it could be. */
    value->census = parser->building ? census_of(lattice) : (Census){.counts = {1}};
    value->shape.from_files = true;
    text_free(&name);
    return ok;
}

static bool parse_operation(Parser *parser, const Operation *operation, int top_rank,
                            Value *value) {
    const int needed =
        operation->needed_rank == RANK_OF_RESULT ? MAX(top_rank, 1) : operation->needed_rank;
    Value operand = {0};
    bool ok = parse_product(parser, needed, &operand) && expect(parser, ')');
    const Operands operands = {&operand, top_rank,
                               parser->building ? parser->context->options : NULL};
    if (ok) {
        value->census = operation->count(&operands);
        value->shape.from_files = operand.shape.from_files;
        ok = census_check(&value->census, parser->error);
    }
    if (ok && parser->building)
        ok = operation->build(value, &operands, parser->error);
    lattice_free(&operand.shape.lattice);
    return ok;
}

static bool parse_call(Parser *parser, Slice name, int top_rank, Value *value) {
    Suggestion suggestion = {.typed = name};
    for (const Operation *operation = OPERATIONS; operation->name; operation++) {
        if (slice_is(name, operation->name))
            return parse_operation(parser, operation, top_rank, value);
        suggestion_offer(&suggestion, operation->name);
    }
    const Family *family = family_find(name, &suggestion);
    if (!family)
        return FAIL(parser->error, "there is no family or operation '%.*s'%s", SLICE_ARGS(name),
                    suggestion.best ? suggestion.hint : "; --list shows them");
    Diagram diagram = {0};
    return family_parse(family, &parser->at, &diagram, parser->error) && expect(parser, ')') &&
           evaluate_diagram(parser, &diagram, top_rank, value);
}

static bool parse_name(Parser *parser, Slice name, int top_rank, Value *value) {
    const char *expression = names_find(name);
    if (expression) {
        Parser inner = *parser;
        inner.at = expression;
        return parse_product(&inner, top_rank, value);
    }
    Suggestion suggestion = {.typed = name};
    const size_t digits = strspn(name.start, "0123456789");
    if (digits && digits < name.length && name.start[digits] == '-') {
        const Family *family =
            family_find((Slice){name.start + digits + 1, name.length - digits - 1}, &suggestion);
        Diagram diagram = {0};
        if (family)
            return family_parse(family, &name.start, &diagram, parser->error) &&
                   evaluate_diagram(parser, &diagram, top_rank, value);
    }
    if (name.length >= 4 && slice_is((Slice){name.start, 4}, "snub"))
        return FAIL(
            parser->error,
            "snubs are not Wythoff's construction, and are not built; load one from an OFF file");
    if (family_find(name, &(Suggestion){0}))
        return FAIL(parser->error, "'%.*s' needs a number, as in '%.*s(5)'", SLICE_ARGS(name),
                    SLICE_ARGS(name));
    for (const NamedShape *shape = NAMED_SHAPES; shape->name; shape++)
        suggestion_offer(&suggestion, shape->name);
    return FAIL(parser->error, "there is no such file, and no shape named '%.*s'%s",
                SLICE_ARGS(name), suggestion.best ? suggestion.hint : "; --list shows the names");
}

static bool parse_term(Parser *parser, int top_rank, Value *value) {
    if (take(parser, '('))
        return parse_product(parser, top_rank, value) && expect(parser, ')');
    if (take(parser, '"') || take(parser, '\''))
        return parse_file(parser, parser->at[-1], value);
    const bool braced = take(parser, '{');
    const size_t digits = strspn(parser->at, "0123456789");
    const bool is_symbol =
        braced || (digits && strchr(",/", parser->at[digits]) && parser->at[digits]);
    if (is_symbol || notation_is_diagram(parser->at)) {
        Diagram diagram = {0};
        TRY((is_symbol ? notation_parse_symbol : notation_parse_diagram)(&parser->at, &diagram,
                                                                         parser->error));
        return (!braced || expect(parser, '}')) &&
               evaluate_diagram(parser, &diagram, top_rank, value);
    }
    const Slice word = {parser->at, strcspn(parser->at, "()*{}\"")}, name = slice_trim(word);
    if (!name.length)
        return FAIL(parser->error, "expected a shape, found '%.20s'",
                    *parser->at ? parser->at : "nothing");
    parser->at += word.length;
    if (memchr(name.start, '.', name.length))
        return FAIL(parser->error, "put a file's name in double quotes: \"%.*s\"",
                    SLICE_ARGS(name));
    return take(parser, '(') ? parse_call(parser, name, top_rank, value)
                             : parse_name(parser, name, top_rank, value);
}

static bool parse_factor(Parser *parser, int top_rank, Value *value) {
    Value factor = {0}, product = {0};
    bool ok = parse_term(parser, top_rank, &factor);
    if (ok) {
        product.census = product_census(&value->census, &factor.census, top_rank);
        product.shape.from_files = value->shape.from_files || factor.shape.from_files;
        ok = census_check(&product.census, parser->error) &&
             (!parser->building || product_build(&product.shape.lattice, &value->shape.lattice,
                                                 &factor.shape.lattice, top_rank, parser->error));
        SWAP(Value, *value, product);
    }
    lattice_free(&factor.shape.lattice);
    lattice_free(&product.shape.lattice);
    return ok;
}

static bool parse_product(Parser *parser, int top_rank, Value *value) {
    if (parser->depth++ > MAX_NESTING)
        return FAIL(parser->error, "it is nested past the limit of %d deep", MAX_NESTING);
    TRY(parse_term(parser, top_rank, value));
    while (take(parser, '*'))
        TRY(parse_factor(parser, top_rank, value));
    parser->depth--;
    return true;
}

static bool parse_whole(Parser *parser, int top_rank, Value *value) {
    const char *text = parser->at;
    if (parse_product(parser, top_rank, value) &&
        (!*parser->at || FAIL(parser->error, "expected '*' or the end, found '%.20s'", parser->at)))
        return true;
    lattice_free(&value->shape.lattice);
    return FAIL_WITHIN(parser->error, "%.100s", text);
}

bool expression_count(const char *text, int top_rank, Census *census, Error *error) {
    Value value = {0};
    TRY(parse_whole(&(Parser){.at = text, .error = error}, top_rank, &value));
    *census = value.census;
    return true;
}

bool expression_build(Generated *generated, const char *text, const ExpressionContext *context,
                      Error *error) {
    /* A file may be a pipe, so what is made from one is made whole the first time. */
    const int top_rank = strpbrk(text, "\"'") ? MAX_DIMENSION : context->top_rank;
    const Observer *observer = context->options->observer;
    Census census;
    TRY(expression_count(text, top_rank, &census, error));
    if (census_total(&census) > MANY_ELEMENTS)
        observer_warn(observer,
                      "%.100s: %.0f million elements are needed, which may take minutes "
                      "and gigabytes of memory",
                      text, census_total(&census) / 1e6);
    Value value = {0};
    Parser parser = {.at = text, .building = true, .context = context, .error = error};
    TRY(observer_begin(observer, "building the shape", error) &&
        parse_whole(&parser, top_rank, &value));
    *generated = value.shape;
    generated->rank = generated->lattice.vertex_count ? value.census.rank : -1;
    return true;
}
