#include "figure/describe.h"

#include "geometry/measure.h"
#include "geometry/subset.h"

static void add_point(Text *text, const Shape *shape, const double *point) {
    for (int axis = 0; axis < shape->lattice.dimension; axis++)
        text_format(text, "%s%.5g", axis ? ", " : " ",
                    fabs(point[axis]) > 1e-3 * shape->allowance.margins[axis] ? point[axis] : 0);
}

static bool end_line(Strings *lines, Text *line) {
    const bool ok =
        !line->failed && (!line->count || strings_add(lines, slice_of(text_string(line))));
    text_free(line);
    return ok;
}

static bool add_measures(Strings *lines, const Shape *shape, const Lattice *own, double volume) {
    static const char *const measures[] = {NULL, "length", "area", "volume"};
    const int rank = lattice_rank(own);
    Text line = {0};
    if (rank > 1)
        text_format(&line, "%zu vertices", own->vertex_count);
    if (rank > 2)
        text_format(&line, ", %zu %s", lattice_count(own, rank - 1),
                    rank_name(rank - 1, true).text);
    TRY(end_line(lines, &line));
    text_add(&line, rank ? "centre" : "at");
    add_point(&line, shape, cloud_ball(lattice_cloud(own)).center);
    TRY(end_line(lines, &line));
    if (rank > 0 && isfinite(volume))
        text_format(&line, "%s %.6g", measures[MIN(rank, 3)], volume);
    return end_line(lines, &line);
}

bool element_describe(Strings *lines, const Shape *shape, ElementId id) {
    Text line = {0};
    text_format(&line, "%s %u", rank_name(id.rank, false).text, id.index);
    const char *name = id.rank ? "" : strings_get(&shape->lattice.vertex_names, id.index);
    if (name[0])
        text_format(&line, ", %s", name);
    if (id.rank == shape->cell_rank && id.index < shape->types.type_of.count)
        text_format(&line, ", type %u", shape->types.type_of.items[id.index] + 1);
    TRY(end_line(lines, &line));
    if (!shape_numbers(shape, 0))
        return true;
    Selection closure = {0};
    Lattice own = {0};
    Doubles volumes = {0};
    const bool ok =
        selection_of_closure(&closure, &shape->lattice, id.rank, (Span){&id.index, 1}) &&
        lattice_subset(&own, &shape->lattice, &closure) &&
        lattice_volumes(&own, id.rank, &volumes) &&
        add_measures(lines, shape, &own, volumes.count ? volumes.items[0] : NAN);
    selection_free(&closure);
    lattice_free(&own);
    RELEASE(&volumes);
    return ok;
}
