#include "formats/convex.h"

#include "geometry/convexity.h"
#include "geometry/generators.h"
#include "hull/description.h"

static bool describe(Description *description, const Lattice *lattice, Error *error) {
    bool is_convex = false;
    TRY(lattice_test_convex(lattice, &is_convex));
    if (!is_convex)
        return FAIL(error,
                    "this kind of file holds a convex shape, and the result is not one; write "
                    "OFF or JSON, or take its hull()");
    return description_find(description, lattice);
}

static void begin_matrix(Text *text, size_t rows, const Description *description) {
    text_format(text, "begin\n%zu %d %s\n", rows, description->system.width,
                description->is_exact ? "rational" : "real");
}

/* The walls that it was clipped to are left out. */
static void add_inequalities(Text *text, const Description *description, Span openings) {
    const System *system = &description->system;
    if (system->equations.count) {
        text_format(text, "linearity %zu", system->equations.count);
        for (size_t i = 0; i < system->equations.count; i++)
            text_format(text, " %zu", system->equations.items[i] + 1 - openings.count);
        text_add(text, "\n");
    }
    begin_matrix(text, system_count(system) - openings.count, description);
    for (uint32_t row = 0; row < system_count(system); row++) {
        for (int column = 0; column < system->width && span_find(openings, row) == openings.count;
             column++) {
            description_add_entry(text, description, row, column);
            text_add(text, column + 1 < system->width ? " " : "\n");
        }
    }
}

bool convex_write_inequalities(Text *text, const Lattice *lattice, Error *error) {
    Description description = {0};
    const bool ok = describe(&description, lattice, error);
    text_add(text, "H-representation\n");
    if (ok && lattice->vertex_count) {
        add_inequalities(text, &description, SPAN(lattice->traits.openings));
    } else {
        /* No point obeys -1 >= 0. */
        text_format(text, "begin\n1 %d rational\n-1", lattice->dimension + 1);
        for (int axis = 0; axis < lattice->dimension; axis++)
            text_add(text, " 0");
        text_add(text, "\n");
    }
    text_add(text, "end\n");
    description_free(&description);
    return ok;
}

static void add_directions(Text *text, const Description *description, const Lattice *lattice,
                           const Indices *ends) {
    for (size_t i = 0; i < ends->count; i += 2) {
        text_add(text, "0");
        for (int axis = 0; axis < lattice->dimension; axis++) {
            text_add(text, " ");
            description_add_step(text, description, lattice, ends->items[i], ends->items[i + 1],
                                 axis);
        }
        text_add(text, "\n");
    }
}

static void add_generators(Text *text, const Description *description, const Lattice *lattice,
                           const Generators *generators) {
    const size_t lines = generators->lines.count / 2;
    if (lines) {
        text_format(text, "linearity %zu", lines);
        for (size_t i = 1; i <= lines; i++)
            text_format(text, " %zu", i);
        text_add(text, "\n");
    }
    begin_matrix(text, lines + generators->points.count + generators->rays.count / 2, description);
    add_directions(text, description, lattice, &generators->lines);
    for (size_t i = 0; i < generators->points.count; i++) {
        text_add(text, "1");
        for (int axis = 0; axis < lattice->dimension; axis++) {
            text_add(text, " ");
            description_add_coordinate(text, description, lattice, generators->points.items[i],
                                       axis, true);
        }
        text_add(text, "\n");
    }
    add_directions(text, description, lattice, &generators->rays);
}

bool convex_write_vertices(Text *text, const Lattice *lattice, Error *error) {
    Description description = {0};
    Generators generators = {0};
    const bool ok = describe(&description, lattice, error) && generators_find(&generators, lattice);
    text_add(text, "V-representation\n");
    if (ok)
        add_generators(text, &description, lattice, &generators);
    text_add(text, "end\n");
    description_free(&description);
    generators_free(&generators);
    return ok;
}

/* A spreadsheet would run a cell that begins like a formula, unless an apostrophe comes first. */
static void add_cell(Text *text, const char *words) {
    const bool is_quoted = strpbrk(words, ",;\"#") || words[0] == ' ';
    text_add(text, is_quoted ? "\"" : "");
    text_add(text, words[0] && strchr("=+-@", words[0]) ? "'" : "");
    for (const char *c = words; *c; c++)
        text_append(text, *c == '"' ? "\"\"" : c, *c == '"' ? 2 : 1);
    text_add(text, is_quoted ? "\"" : "");
}

bool convex_write_table(Text *text, const Lattice *lattice, Error *error) {
    const int n = lattice->dimension;
    const bool has_names = strings_count(&lattice->vertex_names) > 0 &&
                           lattice->vertex_names.characters.count > lattice->vertex_count;
    Description description = {0};
    const bool ok = describe(&description, lattice, error);
    text_add(text, has_names ? "name," : "");
    for (int axis = 0; axis < n; axis++) {
        add_cell(text, axes_name(lattice_axes(lattice), axis));
        text_add(text, axis + 1 < n ? "," : "\n");
    }
    for (size_t vertex = 0; ok && vertex < lattice->vertex_count; vertex++) {
        if (has_names) {
            add_cell(text, strings_get(&lattice->vertex_names, vertex));
            text_add(text, ",");
        }
        for (int axis = 0; axis < n; axis++) {
            description_add_coordinate(text, &description, lattice, vertex, axis, false);
            text_add(text, axis + 1 < n ? "," : "\n");
        }
    }
    description_free(&description);
    return ok;
}

bool convex_test_exact(const Lattice *lattice, bool *is_exact) {
    Description description = {0};
    const bool ok = description_find(&description, lattice);
    *is_exact = description.is_exact;
    description_free(&description);
    return ok;
}
