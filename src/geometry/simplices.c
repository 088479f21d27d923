#include "geometry/simplices.h"

static bool find_element(Simplices *simplices, Span corners, uint32_t *index, Error *error) {
    const int rank = (int)corners.count - 1;
    if (rank == 0) {
        *index = corners.items[0];
        return true;
    }
    const size_t before = sets_count(&simplices->corners[rank]);
    TRY(intern(&simplices->known[rank], &simplices->corners[rank], corners, index));
    if (*index < before)
        return true;
    uint32_t facets[RANK_COUNT], others[RANK_COUNT];
    for (size_t omitted = 0; omitted < corners.count; omitted++) {
        for (size_t i = 0; i + 1 < corners.count; i++)
            others[i] = corners.items[i + (i >= omitted)];
        TRY(find_element(simplices, (Span){others, corners.count - 1},
                         &facets[corners.count - 1 - omitted], error));
    }
    return builder_add(simplices->builder, rank, (Span){facets, corners.count}, index, error);
}

bool simplices_add(Simplices *simplices, Indices *corners, Error *error) {
    const Lattice *lattice = simplices->builder->lattice;
    const size_t count = corners->count;
    if (count == 0 || count > (size_t)lattice->dimension + 1)
        return FAIL(error, "expected from 1 to %d vertices in a simplex, found %zu",
                    lattice->dimension + 1, count);
    if (ldexp(1, (int)count) > MAX_ELEMENTS)
        return FAIL(error, "a simplex of %zu vertices is past the limit of 100 million elements",
                    count);
    indices_drop_repeats(corners);
    if (corners->count < count)
        return FAIL(error, "expected different vertices in a simplex, found one twice");
    if (corners->items[count - 1] >= lattice->vertex_count)
        return FAIL(error, "expected an index below %zu, found %u; vertices are counted from 0",
                    lattice->vertex_count, corners->items[count - 1]);
    return find_element(simplices, SPAN(*corners), &(uint32_t){0}, error);
}

void simplices_free(Simplices *simplices) {
    for (int rank = 0; rank < RANK_COUNT; rank++) {
        sets_free(&simplices->corners[rank]);
        hash_table_free(&simplices->known[rank]);
    }
}
