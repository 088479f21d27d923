/* shape = sum { "&" sum }
 * sum   = product { "+" product }
 * product = term { "*" term }
 * term  = "(" shape ")" | '"' file '"' | [ prefix ] "{" symbol "}" | symbol | diagram
 *       | operation "(" arguments ")" | family "(" numbers ")" | name
 *
 * The text is parsed twice: first only counting, so that a mistake or a shape past the limits is
 * refused before any work, then building. */
#include "expression/expression.h"

#include "expression/bounders.h"
#include "expression/source.h"
#include "values/formula.h"
#include "wythoff/names.h"
#include "wythoff/notation.h"
#include "wythoff/snub.h"

enum { MANY_ELEMENTS = 5000000 };

typedef struct {
    const char *at;
    int depth;
    bool building;
    bool bounding; /* its inequalities are counted or built, in place of its lattice */
    const ExpressionContext *context;
    Error *error;
} Parser;

typedef ARRAY(Value) Values;

static bool parse_shape(Parser *parser, int top_rank, Value *value);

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
    if (parser->bounding)
        return bound_diagram(value, diagram, parser->building ? parser->context->options : NULL,
                             parser->error);
    Lattice *lattice = &value->shape.lattice;
    TRY(diagram->snubbed ? snub_census(diagram, &value->census, parser->error)
                         : wythoff_census(diagram, top_rank, &value->census, parser->error));
    if (!parser->building)
        return true;
    Kaleidoscope kaleidoscope = {0};
    const bool ok = diagram->snubbed
                        ? snub_build(diagram, lattice, &kaleidoscope,
                                     parser->context->options->observer, parser->error)
                        : wythoff_build(diagram, top_rank, lattice, &kaleidoscope, parser->error);
    if (diagram->snubbed)
        value->census = census_of(lattice);
    value->shape.lattice.traits.has_plane = true;
    memcpy(value->shape.lattice.traits.plane, kaleidoscope.plane, sizeof kaleidoscope.plane);
    RELEASE(&kaleidoscope.images);
    return ok;
}

/* Inequalities go into `system` unsolved, if that is not NULL. */
static bool read_quoted(const Parser *parser, const char *name, Lattice *lattice, System *system) {
    ReadOptions options = *parser->context->options;
    options.system = system;
    if (!source_exists(name) && (source_is_inequalities(name) || strchr(name, '=')))
        return source_read_inequalities(lattice, name, &options, parser->error);
    return source_read(lattice, name, &options, parser->context->inputs, parser->error);
}

/* The opening quote has been taken. */
static bool parse_file(Parser *parser, bool keeps_system, Value *value) {
    const char quote = parser->at[-1];
    const char *end = strchr(parser->at, quote);
    if (!end)
        return FAIL(parser->error, "a file's name lacks its closing quote");
    Text name = {0};
    text_append(&name, parser->at, (size_t)(end - parser->at));
    parser->at = end + 1;
    Lattice *lattice = &value->shape.lattice;
    const bool ok =
        !name.failed && (!parser->building || read_quoted(parser, text_string(&name), lattice,
                                                          keeps_system ? &value->system : NULL));
    /* Until it is read, a file counts as the least that it could be. */
    value->census = parser->building ? census_of(lattice) : (Census){.counts = {1}};
    value->shape.from_files = true;
    value->row_count = INFINITY;
    text_free(&name);
    return ok;
}

static void free_values(Values *values) {
    for (size_t i = 0; i < values->count; i++) {
        generated_free(&values->items[i].shape);
        system_free(&values->items[i].system);
    }
    RELEASE(values);
}

static int rank_needed(const Operation *operation, int top_rank) {
    return operation->needed_rank == RANK_OF_RESULT ? MAX(top_rank, 1) : operation->needed_rank;
}

static bool apply(Parser *parser, const Operation *operation, Operands *operands, Value *value) {
    operands->name = operation->name;
    operands->options = parser->building ? parser->context->options : NULL;
    value->row_count = INFINITY;
    if (parser->bounding)
        return !operation->bound || operation->bound(value, operands, parser->error);
    TRY(operation->count(&value->census, operands, parser->error) &&
        census_check(&value->census, parser->error));
    if (!parser->building)
        return true;
    for (int i = 0; i < operands->shape_count; i++) {
        const Value *operand = &operands->shapes[i];
        if (!operand->shape.lattice.vertex_count && !operand->system.width &&
            !operation->stops_short)
            return FAIL(parser->error, "a shape that '%s' takes is empty", operation->name);
        value->shape.from_files |= operand->shape.from_files;
    }
    TRY(operation->make(&value->shape, operands, parser->error));
    if (!operation->stops_short)
        value->census = census_of(&value->shape.lattice);
    return true;
}

/* Takes all up to the parenthesis that closes the call. */
static Slice take_arguments(Parser *parser) {
    const char *start = parser->at;
    for (int depth = 0; *parser->at && (depth > 0 || *parser->at != ')'); parser->at++)
        depth += (*parser->at == '(') - (*parser->at == ')');
    return slice_trim((Slice){start, (size_t)(parser->at - start)});
}

static bool fail_arguments(const Parser *parser, const Operation *operation) {
    return FAIL(parser->error, "expected %s(%s)", operation->name, operation->arguments);
}

static bool read_numbers(Parser *parser, const Operation *operation, Operands *operands) {
    for (Slice list = operands->text, item;
         operands->text.length && slice_next(&list, ",", &item);) {
        if (operands->number_count == operation->most_numbers)
            return fail_arguments(parser, operation);
        if (slice_is(item, "t") || slice_split(item, "..", &(Slice){0}, &(Slice){0}))
            return FAIL(parser->error,
                        "the numbers in a shape cannot change with time; those of options can");
        const bool is_read = formula_evaluate(
            item, (Names){0}, &operands->numbers[operands->number_count++], parser->error);
        parser->error->usage = false;
        TRY(is_read);
    }
    return operands->number_count >= operation->least_numbers || fail_arguments(parser, operation);
}

static bool parse_arguments(Parser *parser, const Operation *operation, Values *shapes,
                            Operands *operands) {
    for (bool wants_shape = operation->shapes != NO_SHAPE; wants_shape;) {
        TRY(PUSH(shapes, (Value){0}) &&
            parse_shape(parser, rank_needed(operation, operands->top_rank),
                        &shapes->items[shapes->count - 1]));
        const bool has_more = take(parser, ',');
        if (!has_more && *parser->at != ')')
            return expect(parser, ')');
        wants_shape = has_more && operation->shapes == MANY_SHAPES;
    }
    operands->shapes = shapes->items;
    operands->shape_count = (int)shapes->count;
    operands->text = take_arguments(parser);
    return expect(parser, ')') &&
           (operation->takes_text || read_numbers(parser, operation, operands));
}

static bool parse_operation(Parser *parser, const Operation *operation, int top_rank,
                            Value *value) {
    Values shapes = {0};
    Operands operands = {.top_rank = top_rank};
    const bool ok = parse_arguments(parser, operation, &shapes, &operands) &&
                    apply(parser, operation, &operands, value);
    free_values(&shapes);
    return ok;
}

static const Operation *find_operation(Slice name, Suggestion *suggestion) {
    for (const Operation *operation = OPERATIONS; operation->name; operation++) {
        if (slice_is(name, operation->name))
            return operation;
        suggestion_offer(suggestion, operation->name);
    }
    return NULL;
}

static bool parse_call(Parser *parser, Slice name, int top_rank, Value *value) {
    Suggestion suggestion = {.typed = name};
    const Operation *operation = find_operation(name, &suggestion);
    if (operation)
        return parse_operation(parser, operation, top_rank, value);
    const Family *family = family_find(name, &suggestion);
    if (!family)
        return FAIL(parser->error, "there is no family or operation '%.*s'%s", SLICE_ARGS(name),
                    suggestion.best ? suggestion.hint : "; --list shows them");
    Diagram diagram = {0};
    return family->parse(family, &parser->at, &diagram, parser->error) && expect(parser, ')') &&
           evaluate_diagram(parser, &diagram, top_rank, value);
}

static bool refuse_name(Slice name, Error *error) {
    const Family *family = family_find(name, &(Suggestion){0});
    const Operation *operation = find_operation(name, &(Suggestion){0});
    if (family || operation)
        return FAIL(error, "'%.*s' needs its arguments, as in '%.*s(%s)'", SLICE_ARGS(name),
                    SLICE_ARGS(name), family ? family->arguments : operation->arguments);
    Strings names = {0}, expressions = {0};
    Suggestion suggestion = {.typed = name};
    if (names_list(&names, &expressions)) {
        for (size_t i = 0; i < strings_count(&names); i++)
            suggestion_offer(&suggestion, strings_get(&names, i));
        error_set(error, false, "there is no such file, and no shape named '%.*s'%s",
                  SLICE_ARGS(name), suggestion.best ? suggestion.hint : "; --list shows the names");
    }
    strings_free(&names);
    strings_free(&expressions);
    return false;
}

static bool parse_name(Parser *parser, Slice name, int top_rank, Value *value) {
    Parser inner = *parser;
    inner.at = names_find(name);
    if (inner.at)
        return parse_shape(&inner, top_rank, value);
    Diagram diagram = {0};
    bool is_found = false;
    TRY(names_find_diagram(name, &diagram, &is_found, parser->error));
    if (is_found)
        return evaluate_diagram(parser, &diagram, top_rank, value);
    /* A family of the table may have its one number in front too, as in 5-polygon. */
    const size_t digits = strspn(name.start, "0123456789");
    const Slice rest = {name.start + digits + 1, name.length - MIN(digits + 1, name.length)};
    const Operation *operation =
        digits && name.start[digits] == '-' ? find_operation(rest, &(Suggestion){0}) : NULL;
    if (!operation || operation->shapes != NO_SHAPE)
        return refuse_name(name, parser->error);
    Operands operands = {.text = {name.start, digits}, .top_rank = top_rank};
    return (operation->takes_text || read_numbers(parser, operation, &operands)) &&
           apply(parser, operation, &operands, value);
}

static bool parse_notation(Parser *parser, int top_rank, Value *value) {
    Diagram diagram = {0};
    if (notation_is_extended_symbol(parser->at))
        TRY(notation_parse_extended_symbol(&parser->at, &diagram, parser->error) &&
            expect(parser, '}'));
    else if (take(parser, '{'))
        TRY(notation_parse_symbol(&parser->at, &diagram, parser->error) && expect(parser, '}'));
    else if (is_digit(*parser->at))
        TRY(notation_parse_symbol(&parser->at, &diagram, parser->error));
    else
        TRY(notation_parse_diagram(&parser->at, &diagram, parser->error));
    return evaluate_diagram(parser, &diagram, top_rank, value);
}

static bool parse_term(Parser *parser, int top_rank, Value *value) {
    if (take(parser, '('))
        return parse_shape(parser, top_rank, value) && expect(parser, ')');
    if (take(parser, '"') || take(parser, '\''))
        return parse_file(parser, false, value);
    const char *at = parser->at;
    const size_t digits = strspn(at, "0123456789");
    const bool is_symbol = *at == '{' || (digits && at[digits] && strchr(",/", at[digits]));
    if (is_symbol || notation_is_extended_symbol(at) || notation_is_diagram(at))
        return parse_notation(parser, top_rank, value);
    const Slice word = {at, strcspn(at, "()*+&,{}\"")}, name = slice_trim(word);
    if (!name.length)
        return FAIL(parser->error, "expected a shape, found '%.20s'", *at ? at : "nothing");
    parser->at += word.length;
    if (memchr(name.start, '.', name.length) && !is_digit(name.start[name.length - 1]))
        return FAIL(parser->error, "put a file's name in double quotes: \"%.*s\"",
                    SLICE_ARGS(name));
    if (strspn(name.start, "-0123456789.") >= name.length)
        return FAIL(parser->error,
                    "expected a shape, found the number %.*s; scale() and move() take numbers",
                    SLICE_ARGS(name));
    return take(parser, '(') ? parse_call(parser, name, top_rank, value)
                             : parse_name(parser, name, top_rank, value);
}

/* Whether `sign` comes before the end of what is being parsed, outside parentheses and quotes. */
static bool sign_follows(const char *at, char sign) {
    char quote = 0;
    for (int depth = 0; *at && depth >= 0; at++) {
        if (quote)
            quote = (char)(quote == *at ? 0 : quote);
        else if (*at == '"' || *at == '\'')
            quote = *at;
        else if (*at == sign && depth == 0)
            return true;
        else if (*at == ',' && depth == 0 && !is_digit(at[1]))
            return false;
        else
            depth += (*at == '(') - (*at == ')');
    }
    return false;
}

/* Parses operands that are joined by the sign at that place in SIGNS, or by later ones. */
static bool parse_joined(Parser *parser, size_t place, int top_rank, Value *value) {
    if (place == LENGTH(SIGNS))
        return parse_term(parser, top_rank, value);
    const Operation *sign = &SIGNS[place];
    const bool may_stop_short = sign->stops_short || !sign_follows(parser->at, sign->name[0]);
    const int needed = may_stop_short ? top_rank : sign->needed_rank;
    TRY(parse_joined(parser, place + 1, needed, value));
    while (take(parser, sign->name[0])) {
        Values pair = {0};
        TRY(FILL(&pair, 2, 0));
        SWAP(Value, pair.items[0], *value);
        Operands operands = {.shapes = pair.items, .shape_count = 2, .top_rank = top_rank};
        const bool ok = parse_joined(parser, place + 1, needed, &pair.items[1]) &&
                        apply(parser, sign, &operands, value);
        free_values(&pair);
        TRY(ok);
    }
    return true;
}

/* Inequalities may be unbounded and leave axes free, so they are solved only with all the others.
 */
static bool parse_intersected(Parser *parser, Value *value) {
    skip_spaces(&parser->at);
    const char *end =
        *parser->at && strchr("\"'", *parser->at) ? strchr(parser->at + 1, *parser->at) : NULL;
    if (!end || strspn(end + 1 + strspn(end + 1, " \t"), "*+"))
        return parse_joined(parser, 0, MAX_DIMENSION, value);
    parser->at++;
    return parse_file(parser, true, value);
}

static bool parse_intersection(Parser *parser, int top_rank, Value *value) {
    Values shapes = {0};
    bool ok = true;
    do
        ok =
            PUSH(&shapes, (Value){0}) && parse_intersected(parser, &shapes.items[shapes.count - 1]);
    while (ok && take(parser, '&'));
    Operands operands = {
        .shapes = shapes.items, .shape_count = (int)shapes.count, .top_rank = top_rank};
    ok = ok && apply(parser, &INTERSECTION, &operands, value);
    free_values(&shapes);
    return ok;
}

static bool parse_shape(Parser *parser, int top_rank, Value *value) {
    if (parser->depth++ > MAX_NESTING)
        return FAIL(parser->error, "it is nested past the limit of %d deep", MAX_NESTING);
    TRY(sign_follows(parser->at, '&') ? parse_intersection(parser, top_rank, value)
                                      : parse_joined(parser, 0, top_rank, value));
    parser->depth--;
    return true;
}

static bool parse_whole(Parser *parser, int top_rank, Value *value) {
    const char *text = parser->at;
    if (parse_shape(parser, top_rank, value) &&
        (!*parser->at ||
         FAIL(parser->error, "expected '*', '+', '&' or the end, found '%.20s'", parser->at)))
        return true;
    generated_free(&value->shape);
    return FAIL_WITHIN(parser->error, "%.100s", text);
}

bool expression_count(const char *text, int top_rank, Census *census, Error *error) {
    Value value = {0};
    TRY(parse_whole(&(Parser){.at = text, .error = error}, top_rank, &value));
    *census = value.census;
    return true;
}

bool expression_find_bounded_dimension(const char *text, int *dimension) {
    Value value = {0};
    Error error = {0};
    const bool is_known =
        parse_whole(&(Parser){.at = text, .bounding = true, .error = &error}, 0, &value);
    *dimension = is_known && isfinite(value.row_count) ? value.census.dimension : 0;
    return is_known || !error_is_out_of_memory(&error);
}

bool expression_bound(Bounds **bounds, const char *text, const ExpressionContext *context,
                      Error *error) {
    Value value = {0};
    Parser parser = {
        .at = text, .building = true, .bounding = true, .context = context, .error = error};
    TRY(observer_begin(context->options->observer, "finding its facets", error) &&
        parse_whole(&parser, 0, &value));
    *bounds = value.shape.bounds;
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
