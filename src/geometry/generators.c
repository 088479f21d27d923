/* The lowest elements that lie in no opening are the shape's own vertices or, if whole lines lie in
 * it, parallel flats. An element above them that has only one goes off along a ray. */
#include "geometry/generators.h"

#include "geometry/subset.h"

typedef struct {
    const Lattice *lattice;
    Selection open;
    int lowest;
    Basis lines;
    Doubles directions; /* of the rays, across the lines */
    Descent descent;
} GeneratorFinder;

void generators_free(Generators *generators) {
    RELEASE(&generators->points);
    RELEASE(&generators->rays);
    RELEASE(&generators->lines);
}

static bool is_own(const GeneratorFinder *finder, int rank, uint32_t element) {
    const Bytes *marks = &finder->open.marks[rank];
    return element >= marks->count || !marks->items[element];
}

static uint32_t first_vertex(const Lattice *lattice, int rank, uint32_t element) {
    for (; rank > 0; rank--)
        element = lattice_facets(lattice, rank, element).items[0];
    return element;
}

/* The vertex of an element that lies farthest from the lines through `from`, and its direction. */
static bool find_farthest(GeneratorFinder *finder, int rank, uint32_t element, uint32_t from,
                          uint32_t *farthest, double *direction) {
    const Lattice *lattice = finder->lattice;
    const int n = lattice->dimension;
    TRY(lattice_descend(lattice, rank, element, 0, &finder->descent));
    double most = -1;
    for (size_t i = 0; i < finder->descent.found.count; i++) {
        Vector offset;
        vector_subtract(offset, lattice_vertex(lattice, finder->descent.found.items[i]),
                        lattice_vertex(lattice, from), n);
        basis_reject(&finder->lines, offset);
        const double length = vector_normalize(offset, n);
        if (length > most) {
            most = length;
            *farthest = finder->descent.found.items[i];
            vector_copy(direction, offset, n);
        }
    }
    return true;
}

static bool add_lines(GeneratorFinder *finder, uint32_t element, Indices *lines) {
    const uint32_t from = first_vertex(finder->lattice, finder->lowest, element);
    for (int i = 0; i < finder->lowest; i++) {
        uint32_t to = 0;
        Vector direction = {0};
        TRY(find_farthest(finder, finder->lowest, element, from, &to, direction) &&
            PUSH(lines, from) && PUSH(lines, to));
        basis_extend(&finder->lines, direction, 0);
    }
    return true;
}

static bool add_ray(GeneratorFinder *finder, uint32_t element, Indices *rays) {
    const int n = finder->lattice->dimension;
    const Span facets = lattice_facets(finder->lattice, finder->lowest + 1, element);
    uint32_t from = NO_INDEX, to = 0;
    size_t own = 0;
    for (size_t i = 0; i < facets.count; i++) {
        if (is_own(finder, finder->lowest, facets.items[i])) {
            from = first_vertex(finder->lattice, finder->lowest, facets.items[i]);
            own++;
        }
    }
    if (own != 1)
        return true;
    Vector direction = {0};
    TRY(find_farthest(finder, finder->lowest + 1, element, from, &to, direction));
    for (size_t at = 0; at < finder->directions.count; at += (size_t)n)
        if (vector_distance(direction, finder->directions.items + at, n) < 1e-9)
            return true;
    return APPEND(&finder->directions, direction, (size_t)n) && PUSH(rays, from) && PUSH(rays, to);
}

static bool find(GeneratorFinder *finder, Generators *generators) {
    const Lattice *lattice = finder->lattice;
    const int top = lattice_rank(lattice);
    if (lattice->traits.openings.count)
        TRY(selection_of_closure(&finder->open, lattice, top - 1, SPAN(lattice->traits.openings)));
    for (int rank = 0; rank <= top && !generators->points.count; rank++) {
        finder->lowest = rank;
        for (uint32_t element = 0; element < lattice_count(lattice, rank); element++) {
            if (!is_own(finder, rank, element))
                continue;
            if (!generators->points.count)
                TRY(add_lines(finder, element, &generators->lines));
            TRY(PUSH(&generators->points, first_vertex(lattice, rank, element)));
        }
    }
    for (uint32_t element = 0; element < lattice_count(lattice, finder->lowest + 1); element++)
        if (is_own(finder, finder->lowest + 1, element))
            TRY(add_ray(finder, element, &generators->rays));
    return true;
}

bool generators_find(Generators *generators, const Lattice *lattice) {
    GeneratorFinder finder = {lattice, .lines.dimension = lattice->dimension};
    const bool ok = find(&finder, generators);
    selection_free(&finder.open);
    RELEASE(&finder.directions);
    descent_free(&finder.descent);
    return ok;
}
