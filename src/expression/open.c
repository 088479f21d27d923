#include "expression/open.h"

#include "expression/expression.h"
#include "expression/source.h"
#include "meshing/parametric.h"
#include "os/file.h"
#include "reading/oversize.h"

bool shape_name_is_path(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot && !strpbrk(dot, "\"')}*") && !source_is_inequalities(name);
}

bool shape_name_is_equation(const char *name) {
    return strchr(name, '=') && !strpbrk(name, "\"'") && !strstr(name, "element(") &&
           !source_exists(name) && !source_is_inequalities(name);
}

static bool may_be_bounded(const ShapeNeeds *needs, int dimension) {
    return !needs->needs_lattice && needs->cut_count > 0 && dimension > 0 &&
           dimension - needs->cut_count <= MOST_BOUNDED_SECTION;
}

bool shape_serves(const Shape *shape, const ShapeNeeds *needs) {
    if (!shape->bounds)
        return lattice_rank(&shape->lattice) >= MIN(needs->top_rank, shape->rank);
    return may_be_bounded(needs, shape->rank) &&
           (shape->bounds->is_uniform || !needs->needs_uniform) &&
           (lattice_rank(&shape->lattice) > 0 || !needs->needs_edges);
}

/* A section of four dimensions or fewer is quick to find, so that pays sooner. */
static bool weigh_bounds(const char *name, const ShapeNeeds *needs, bool *are_better) {
    enum { FEWEST_DIMENSIONS = 5 };
    int dimension = 0;
    TRY(expression_find_bounded_dimension(name, &dimension));
    *are_better = dimension >= FEWEST_DIMENSIONS && may_be_bounded(needs, dimension);
    if (!*are_better)
        return true;
    Census census;
    Error fault = {0};
    if (!expression_count(name, needs->cut_count + 2, &census, &fault))
        return !error_is_out_of_memory(&fault);
    const double break_even = dimension - needs->cut_count <= 4 ? 5e4 : 5e6;
    *are_better = census_total(&census) > fmax(break_even, needs->most_built);
    return true;
}

static bool explain_size(const char *name, const ShapeNeeds *needs, Error *error) {
    int dimension = 0;
    TRY(expression_find_bounded_dimension(name, &dimension));
    const Error cause = *error;
    if (!dimension || error_is_out_of_memory(error) || needs->needs_edges)
        return false;
    if (needs->cut_count >= oversize_fewest_cuts(dimension))
        return FAIL(error,
                    "%.1000s; it can be cut without being built, but only by itself, without "
                    "--elements, and while no elements but its facets are named",
                    cause.message);
    return FAIL(error, "%.1000s; %s", cause.message, oversize_advise(dimension).text);
}

bool shape_check_size(const char *name, const ShapeNeeds *needs, int least_rank, Error *error) {
    if (source_exists(name))
        return true;
    bool is_bounded = false;
    int dimension = 0;
    TRY(weigh_bounds(name, needs, &is_bounded) &&
        expression_find_bounded_dimension(name, &dimension));
    if (is_bounded)
        return true;
    /* One that does not parse is left for shape_open to explain. */
    Error fault = {0};
    const bool parses = expression_count(name, 0, &(Census){0}, &fault);
    if (!parses && (!dimension || error_is_out_of_memory(&fault)))
        return !error_is_out_of_memory(&fault);
    return expression_count(name, least_rank, &(Census){0}, error) ||
           explain_size(name, needs, error);
}

static bool load_expression(Generated *result, const ShapeRequest *request, Text *inputs,
                            Error *error) {
    const ShapeNeeds *needs = &request->needs;
    ReadOptions options = request->options;
    options.cut_count = MAX_DIMENSION; /* cuts would not spare a file within it from being built */
    ExpressionContext context = {needs->top_rank, &options, inputs};
    Generated bounded = {0};
    bool are_better = false;
    TRY(weigh_bounds(request->name, needs, &are_better));
    if (are_better)
        TRY(expression_bound(&bounded.bounds, request->name, &context, error));
    const bool is_bounded = bounded.bounds && (bounded.bounds->is_uniform || !needs->needs_uniform);
    context.top_rank = is_bounded ? 1 : needs->top_rank;
    const bool ok = (is_bounded && !needs->needs_edges) ||
                    expression_build(result, request->name, &context, error) ||
                    explain_size(request->name, needs, error);
    if (is_bounded) {
        SWAP(Bounds *, result->bounds, bounded.bounds);
        result->from_files = false;
    }
    generated_free(&bounded);
    return ok;
}

static bool load_file(Generated *result, const ShapeRequest *request, Text *inputs, Error *error) {
    const ShapeNeeds *needs = &request->needs;
    ReadOptions options = request->options;
    options.cut_count = needs->cut_count;
    if (!needs->needs_lattice && !needs->needs_edges && !needs->needs_uniform)
        TRY(options.bounds = result->bounds = calloc(1, sizeof(Bounds)));
    if (!source_exists(request->name) && source_is_inequalities(request->name))
        return source_read_inequalities(&result->lattice, request->name, &options, error);
    return source_read(&result->lattice, request->name, &options, inputs, error);
}

static bool lacks_quotes(const char *name) {
    TRY(!source_exists(name));
    return shape_name_is_path(name) ? strstr(name, " & ") || strstr(name, " + ")
                                    : source_is_inequalities(name) && strstr(name, " & ");
}

static bool load(Generated *result, const ShapeRequest *request, Text *inputs, Error *error) {
    const ReadOptions *options = &request->options;
    if (request->parametric)
        return parametric_build(&result->lattice, request->parametric, &request->implicit,
                                options->observer, error);
    if (request->implicit.equations[0])
        return implicit_build(&result->lattice, &request->implicit, options->observer, error);
    const char *name = request->name;
    if (lacks_quotes(name))
        return FAIL_USAGE(error, "within an expression, put each file or list of inequalities in "
                                 "double quotes, as in 'cube & \"x>=0\"'");
    if (shape_name_is_equation(name))
        return FAIL_USAGE(
            error, "'%.100s' is no file; to mesh an equation, put --implicit before it", name);
    if (source_exists(name) || shape_name_is_path(name) || source_is_inequalities(name))
        return load_file(result, request, inputs, error);
    if (load_expression(result, request, inputs, error))
        return true;
    if (file_is_special(name))
        return FAIL(error, "%s: expected a file, found a folder", name);
    return false;
}

Shape *shape_open(const ShapeRequest *request, Text *inputs, Error *error) {
    Generated loaded = {.rank = -1, .from_files = true};
    Shape *shape = NULL;
    if (load(&loaded, request, inputs, error)) {
        Traits *traits = &loaded.lattice.traits;
        traits->origin = loaded.from_files ? READ_FROM_FILE : MADE_BY_RULE;
        if (request->implicit.equations[0] || request->parametric)
            traits->origin = MESHED;
        traits->is_complex_curve = request->implicit.is_complex;
        traits->keeps_letters = request->options.keeps_letters;
        shape = loaded.bounds && loaded.bounds->rows.count
                    ? shape_create_bounded(loaded.bounds, &loaded.lattice)
                    : shape_create(&loaded.lattice, loaded.rank);
    }
    if (shape) {
        /* What is built only in part comes from diagrams, and those make convex shapes or stars. */
        shape->knows_crossing = lattice_rank(&shape->lattice) < shape->rank;
        shape->crosses_itself = shape->knows_crossing && !shape->lattice.convex;
    }
    generated_free(&loaded);
    return shape;
}
