#include "shape/section.h"

#include "shape/unbuilt.h"

#include <assert.h>

/* The result of all its cuts at once, or NULL if they were made one by one. */
static const CutResult *whole_cut(const Section *section) {
    if (!section->cut_count || !cutting_exists(&section->shape->cutting))
        return NULL;
    return section->steps[section->cut_count - 1];
}

ElementId section_source(const Section *section, int rank, uint32_t element) {
    if (whole_cut(section))
        return whole_cut(section)->sources[rank].items[element];
    for (int i = section->cut_count - 1; i >= 0; i--) {
        const CutResult *step = section->steps[i];
        const size_t place = span_find(SPAN(step->kept[rank]), element);
        if (place < step->kept[rank].count)
            element = step->kept_from[rank].items[place];
        else
            element = step->parents[rank++].items[element];
    }
    return (ElementId){rank, element};
}

Span section_cells_around(const Section *section, int rank, uint32_t element) {
    const CutResult *result = whole_cut(section);
    if (!result || element >= sets_count(&result->cells[rank]))
        return (Span){0};
    return sets_get(&result->cells[rank], element);
}

bool section_is_on_wall(const Section *section, int rank, uint32_t element) {
    const Span cells = section_cells_around(section, rank, element);
    return cells.count && cells.items[cells.count - 1] >= FIRST_WALL;
}

const Interval *section_box(const Section *section) {
    return whole_cut(section) && section->lattice->traits.is_clipped ? whole_cut(section)->box
                                                                     : NULL;
}

uint32_t section_origin(const Section *section, int rank, uint32_t element) {
    if (whole_cut(section)) {
        const Span cells = section_cells_around(section, rank, element);
        const ElementId source = section_source(section, rank, element);
        if (rank + section->cut_count == section->shape->cell_rank && cells.count)
            return cells.items[0] < FIRST_WALL ? cells.items[0] : NO_INDEX;
        return source.rank == rank + section->cut_count ? source.index : NO_INDEX;
    }
    for (int step = section->cut_count - 1; step >= 0 && element != NO_INDEX; step--)
        element = section->steps[step]->parents[rank++].items[element];
    return element;
}

bool section_holds_point(const Section *section, const double *point) {
    const Shape *shape = section->shape;
    const int n = shape->lattice.dimension;
    for (const Form *plane = section->planes; plane < section->planes + section->cut_count; plane++)
        if (fabs(form_value(plane, point, n)) >
            allowance_across(&shape->allowance, plane->slope, n, true))
            return false;
    return true;
}

bool section_place(const Section *section, const Affine *map, Lattice *placed) {
    TRY(lattice_transform(placed, section->lattice, map));
    placed->traits.is_from_star |= section->cut_count && section->shape->crosses_itself;
    placed->convex = section->shape->lattice.convex;
    return true;
}

Cloud section_vertices_before(const Section *section, int cut) {
    assert(cut <= section->cut_count);
    const Cutting *cutting = &section->shape->cutting;
    if (cutting->is_unbuilt || (cut > 0 && cutting_exists(cutting)))
        return (Cloud){0};
    return lattice_cloud(cut ? &section->steps[cut - 1]->lattice : &section->shape->lattice);
}

bool section_find_extent(const Section *section, int cut, const Form *form, Extent *extent,
                         Error *error) {
    if (cutting_exists(&section->shape->cutting))
        return shape_find_extent(section->shape, (Planes){section->planes, cut}, form, extent,
                                 error);
    extent->whole = extent->shown = form_range(form, section_vertices_before(section, cut));
    return true;
}
