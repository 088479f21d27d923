#include "shapes/open.h"

#include "os/file.h"
#include "shapes/expression.h"
#include "shapes/parametric.h"
#include "shapes/source.h"

bool shape_name_is_path(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot && !strpbrk(dot, "\"')}*") && !source_is_inequalities(name);
}

bool shape_name_is_equation(const char *name) {
    return strchr(name, '=') && !strpbrk(name, "\"'") && !strstr(name, "element(") &&
           !source_exists(name) && !source_is_inequalities(name);
}

bool shape_check_size(const char *name, int top_rank, Error *error) {
    if (source_exists(name))
        return true;
    /* One that does not parse is left for shape_open to explain. */
    Error fault = {0};
    if (!expression_count(name, 0, &(Census){0}, &fault))
        return !error_is_out_of_memory(&fault);
    return expression_count(name, top_rank, &(Census){0}, error);
}

static bool load(Generated *result, const ShapeRequest *request, Text *inputs, Error *error) {
    const ReadOptions *options = &request->options;
    if (request->parametric)
        return parametric_build(&result->lattice, request->parametric, &request->implicit,
                                options->observer, error);
    if (request->implicit.equations[0])
        return implicit_build(&result->lattice, &request->implicit, options->observer, error);
    const char *name = request->name;
    if (!source_exists(name) && source_is_inequalities(name))
        return source_read_inequalities(&result->lattice, name, options, error);
    if (shape_name_is_equation(name))
        return FAIL_USAGE(
            error, "'%.100s' is no file; to mesh an equation, put --implicit before it", name);
    if (source_exists(name) || shape_name_is_path(name))
        return source_read(&result->lattice, name, options, inputs, error);
    if (expression_build(result, name, &(ExpressionContext){request->top_rank, options, inputs},
                         error))
        return true;
    if (file_is_special(name))
        return FAIL(error, "%s: expected a file, found a folder", name);
    return false;
}

Shape *shape_open(const ShapeRequest *request, Text *inputs, Error *error) {
    Generated loaded = {.rank = -1, .from_files = true};
    Shape *shape = NULL;
    if (load(&loaded, request, inputs, error)) {
        Smoothness smoothness = loaded.from_files ? PERHAPS_CURVED : KNOWN_FLAT;
        if (request->implicit.equations[0] || request->parametric)
            smoothness = KNOWN_CURVED;
        shape = shape_create(&loaded.lattice, loaded.rank, smoothness);
    }
    if (shape) {
        shape->is_data = loaded.from_files && shape->lattice.convex;
        /* What is built only in part comes from diagrams, and those make convex shapes or stars. */
        shape->knows_crossing = lattice_rank(&shape->lattice) < shape->rank;
        shape->crosses_itself = shape->knows_crossing && !shape->lattice.convex;
        shape->has_plane = loaded.has_plane;
        shape->is_complex_curve = request->implicit.is_complex;
        shape->is_compound = loaded.is_compound;
        shape->is_paper_net = loaded.is_paper_net;
        SWAP(Doubles, shape->tabs, loaded.tabs);
        memcpy(shape->plane, loaded.plane, sizeof shape->plane);
    }
    generated_free(&loaded);
    return shape;
}
