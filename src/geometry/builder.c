#include "geometry/builder.h"

#include "base/processor.h"
#include "geometry/nesting.h"

#include <assert.h>

void builder_free(Builder *builder) {
    for (int rank = 0; rank < RANK_COUNT; rank++) {
        RELEASE(&builder->numbers[rank]);
        hash_table_free(&builder->known[rank]);
    }
    RELEASE(&builder->facets);
    RELEASE(&builder->odd);
    RELEASE(&builder->sides);
    RELEASE(&builder->bridges);
    RELEASE(&builder->balances);
    RELEASE(&builder->volumes);
}

static bool count_element(Builder *builder, Error *error) {
    if (++builder->element_count > MAX_ELEMENTS)
        return FAIL(error, "the shape is past the limit of 100 million elements");
    return true;
}

bool builder_add_vertex(Builder *builder, const double *point, Error *error) {
    for (int i = 0; i < builder->lattice->dimension; i++)
        if (!(fabs(point[i]) <= MAX_COORDINATE))
            return FAIL(error, "expected a coordinate within the limit of %g, found %g",
                        MAX_COORDINATE, point[i]);
    return count_element(builder, error) && lattice_add_vertex(builder->lattice, point);
}

/* The quick way for triangles and tetrahedra, of which large meshes are made: each ridge must be
 * found exactly twice. */
ALWAYS_INLINE bool pairs_up(const Sets *below, const uint32_t *facets, size_t size) {
    assert(size == 2 || size == 3);
    uint32_t ridges[4][3];
    for (size_t i = 0; i <= size; i++) {
        const Span own = sets_get(below, facets[i]);
        if (own.count != size)
            return false;
        memcpy(ridges[i], own.items, size * sizeof(uint32_t));
    }
    bool paired = true;
    for (size_t i = 0; i < (size + 1) * size; i++) {
        int count = 0;
        for (size_t k = 0; k < (size + 1) * size; k++)
            count += ridges[i / size][i % size] == ridges[k / size][k % size];
        paired &= count == 2;
    }
    return paired;
}

static bool is_simplex_boundary(const Sets *below, int rank, Span facets) {
    return facets.count == (size_t)rank + 1 &&
           (rank == 2 ? pairs_up(below, facets.items, 2)
                      : rank == 3 && pairs_up(below, facets.items, 3));
}

/* Whether the facets' own facets cancel in pairs. */
static bool check_closure(Builder *builder, int rank, Span facets, bool *closes) {
    *closes = facets.count >= 2;
    if (rank == 1)
        return true;
    if (is_simplex_boundary(&builder->lattice->ranks[rank - 1], rank, facets))
        return true;
    const size_t ridge_count = lattice_count(builder->lattice, rank - 2);
    if (builder->odd.count < ridge_count)
        TRY(FILL(&builder->odd, 2 * ridge_count, 0));
    const Sets below = builder->lattice->ranks[rank - 1];
    uint8_t *odd = builder->odd.items;
    long unpaired = 0;
    for (size_t i = 0; i < facets.count; i++) {
        const Span ridges = sets_get(&below, facets.items[i]);
        for (size_t j = 0; j < ridges.count; j++)
            unpaired += 2 * (odd[ridges.items[j]] ^= 1) - 1;
    }
    for (size_t i = 0; i < facets.count && unpaired; i++) {
        const Span ridges = sets_get(&below, facets.items[i]);
        for (size_t j = 0; j < ridges.count; j++)
            odd[ridges.items[j]] = 0;
    }
    *closes = *closes && !unpaired;
    return true;
}

static bool find_repeat(Builder *builder, Span facets, uint32_t *repeat) {
    *repeat = NO_INDEX;
    if (facets.count <= 8) {
        for (size_t i = 1; i < facets.count; i++)
            for (size_t j = 0; j < i; j++)
                *repeat = facets.items[i] == facets.items[j] ? facets.items[i] : *repeat;
        return true;
    }
    TRY(COPY(&builder->facets, &facets));
    indices_sort(&builder->facets);
    for (size_t i = 1; i < facets.count; i++)
        if (builder->facets.items[i] == builder->facets.items[i - 1])
            *repeat = builder->facets.items[i];
    return true;
}

static bool check_indices(Builder *builder, int rank, Span facets, Error *error) {
    const Indices *numbers = &builder->numbers[rank - 1];
    const size_t below =
        numbers->count ? numbers->count : lattice_count(builder->lattice, rank - 1);
    if (rank == 1 && facets.count != 2)
        return FAIL(error, "expected an edge's 2 vertices, found %zu", facets.count);
    for (size_t i = 0; i < facets.count; i++)
        if (facets.items[i] >= below)
            return FAIL(error, "expected an index below %zu, found %u", below, facets.items[i]);
    uint32_t repeat = NO_INDEX;
    TRY(find_repeat(builder, facets, &repeat));
    return repeat == NO_INDEX || FAIL(error, "expected different indices, found %u twice", repeat);
}

/* Until a rank loses an element its numbers are its indices, and need no table. */
static bool record_number(Builder *builder, int rank, uint32_t index) {
    Indices *numbers = &builder->numbers[rank];
    if (index != NO_INDEX && !numbers->count)
        return true;
    if (!numbers->count)
        for (uint32_t i = 0; i < lattice_count(builder->lattice, rank); i++)
            TRY(PUSH(numbers, i));
    builder->left_out += index == NO_INDEX;
    return PUSH(numbers, index);
}

bool builder_add(Builder *builder, int rank, Span facets, uint32_t *index, Error *error) {
    TRY(count_element(builder, error) && check_indices(builder, rank, facets, error));
    bool sound = true;
    const Indices *numbers = &builder->numbers[rank - 1];
    if (numbers->count) {
        TRY(RESIZE(&builder->facets, facets.count));
        for (size_t i = 0; i < facets.count; i++) {
            builder->facets.items[i] = numbers->items[facets.items[i]];
            sound = sound && builder->facets.items[i] != NO_INDEX;
        }
        facets = SPAN(builder->facets);
    }
    if (sound)
        TRY(check_closure(builder, rank, facets, &sound));
    *index = sound ? (uint32_t)lattice_count(builder->lattice, rank) : NO_INDEX;
    if (sound)
        TRY(sets_add(&builder->lattice->ranks[rank], facets));
    return record_number(builder, rank, *index);
}

static bool same_numbers(const double *a, const double *b, int count) {
    for (int i = 0; i < count; i++)
        if (a[i] != b[i])
            return false;
    return true;
}

bool builder_weld_vertex(Builder *builder, const double *point, const double *paint,
                         uint32_t *index, Error *error) {
    Lattice *lattice = builder->lattice;
    uint64_t hash = 0;
    for (int i = 0; i < lattice->dimension; i++) {
        const double unsigned_zero = point[i] + 0.0;
        uint64_t bits = 0;
        memcpy(&bits, &unsigned_zero, sizeof bits);
        hash = hash_mix(hash, bits ^ bits >> 32);
    }
    HashSearch search = {.hash = (uint32_t)hash};
    while ((*index = hash_table_next(&builder->known[0], &search)) != NO_INDEX)
        if (same_numbers(lattice_vertex(lattice, *index), point, lattice->dimension) &&
            (!paint ||
             same_numbers(lattice->paint.items + (size_t)*index * PAINT_SIZE, paint, PAINT_SIZE)))
            return true;
    *index = (uint32_t)lattice->vertex_count;
    TRY(builder_add_vertex(builder, point, error));
    if (paint)
        TRY(APPEND(&lattice->paint, paint, PAINT_SIZE));
    return hash_table_add(&builder->known[0], search.hash, *index);
}

bool builder_weld(Builder *builder, int rank, Span facets, uint32_t *index, Error *error) {
    if (rank == 1 && facets.count != 2)
        return FAIL(error, "expected an edge's 2 vertices, found %zu", facets.count);
    bool sound = true;
    Indices *boundary = &builder->facets;
    TRY(RESERVE(boundary, facets.count));
    boundary->count = 0;
    for (size_t i = 0; i < facets.count; i++) {
        sound = sound && facets.items[i] != NO_INDEX;
        if (facets.items[i] != COLLAPSED)
            boundary->items[boundary->count++] = facets.items[i];
    }
    indices_cancel_pairs(boundary);
    *index = sound && !boundary->count ? COLLAPSED : NO_INDEX;
    if (*index == COLLAPSED)
        return true;
    if (sound)
        TRY(check_closure(builder, rank, SPAN(*boundary), &sound));
    builder->left_out += !sound;
    if (!sound)
        return true;
    const size_t before = lattice_count(builder->lattice, rank);
    TRY(intern(&builder->known[rank], &builder->lattice->ranks[rank], SPAN(*boundary), index));
    return *index < before || count_element(builder, error);
}

/* Lists in order the places at which a polygon walks a side that it walks twice. */
static bool find_bridges(Span corners, Indices *bridges) {
    HashTable known = {0};
    Sets sides = {0};
    Indices places = {0}; /* for each side, that of a walk that has no partner yet */
    bool ok = FILL(&places, corners.count, 0xFF);
    for (uint32_t i = 0; ok && i < corners.count; i++) {
        const uint32_t a = corners.items[i], b = corners.items[(i + 1) % corners.count];
        uint32_t side = 0;
        ok = intern(&known, &sides, (Span){(uint32_t[]){MIN(a, b), MAX(a, b)}, 2}, &side);
        if (ok && places.items[side] != NO_INDEX)
            ok = PUSH(bridges, places.items[side]) && PUSH(bridges, i);
        if (ok)
            places.items[side] = places.items[side] == NO_INDEX ? i : NO_INDEX;
    }
    indices_sort(bridges);
    /* With nothing else it is a line that was drawn there and back, and its edges are meant. */
    if (bridges->count == corners.count)
        bridges->count = 0;
    hash_table_free(&known);
    sets_free(&sides);
    RELEASE(&places);
    return ok;
}

static bool add_side(Builder *builder, uint32_t from, uint32_t to, Error *error) {
    uint32_t edge = NO_INDEX;
    TRY(builder_weld(builder, 1, (Span){(uint32_t[]){from, to}, 2}, &edge, error));
    if (edge == COLLAPSED)
        return true;
    while (builder->balances.count <= edge)
        TRY(PUSH(&builder->balances, 0));
    assert(builder->balances.items);
    int8_t *balance = &builder->balances.items[edge];
    *balance = (int8_t)CLAMP(*balance + (from < to ? 1 : -1), -100, 100);
    return PUSH(&builder->sides, edge);
}

static bool add_sides(Builder *builder, Span corners, Error *error) {
    enum { FEWEST_BRIDGED = 8 }; /* two triangles and a bridge */
    const size_t vertex_count = builder->lattice->vertex_count;
    for (size_t i = 0; i < corners.count; i++)
        if (corners.items[i] >= vertex_count)
            return FAIL(error, "expected an index below %zu, found %u", vertex_count,
                        corners.items[i]);
    Indices *bridges = &builder->bridges;
    bridges->count = builder->sides.count = 0;
    if (corners.count >= FEWEST_BRIDGED)
        TRY(find_bridges(corners, bridges));
    for (uint32_t i = 0; i < corners.count; i++)
        if (span_find(SPAN(*bridges), i) == bridges->count)
            TRY(add_side(builder, corners.items[i], corners.items[(i + 1) % corners.count], error));
    indices_cancel_pairs(&builder->sides);
    return true;
}

bool builder_add_polygon(Builder *builder, Span corners, uint32_t *index, Error *error) {
    const Lattice *lattice = builder->lattice;
    TRY(add_sides(builder, corners, error));
    /* A polygon of one or two corners is how files spell a lone vertex or edge. */
    if (!builder->sides.count) {
        *index = NO_INDEX;
        TRY(record_number(builder, 2, NO_INDEX));
        builder->left_out--;
        return true;
    }
    TRY((builder->welds_polygons ? builder_weld : builder_add)(builder, 2, SPAN(builder->sides),
                                                               index, error));
    if (lattice->dimension == 3 && *index == builder->volumes.count)
        TRY(PUSH(&builder->volumes,
                 polygon_volume(lattice_cloud(lattice), corners, lattice_vertex(lattice, 0))));
    return true;
}

/* 1 if a closed shell's polygons are all wound outward, -1 if all inward, and else 0. */
static int find_winding(const Builder *builder, Span shell) {
    if (builder->volumes.count != lattice_count(builder->lattice, 2))
        return 0;
    double volume = 0;
    for (size_t i = 0; i < shell.count; i++) {
        const Span edges = lattice_facets(builder->lattice, 2, shell.items[i]);
        for (size_t k = 0; k < edges.count; k++)
            if (builder->balances.items[edges.items[k]] != 0)
                return 0;
        volume += builder->volumes.items[shell.items[i]];
    }
    return (volume > 0) - (volume < 0);
}

static bool find_shells(Builder *builder, int rank, Span elements, Sets *shells) {
    Lattice *lattice = builder->lattice;
    Parts parts = {0};
    bool ok = parts_find(&parts, lattice, rank, elements);
    for (size_t i = 0; ok && i < sets_count(&parts.sets); i++) {
        bool closes = false;
        ok = check_closure(builder, rank + 1, sets_get(&parts.sets, i), &closes);
        if (ok && closes)
            ok = sets_add(shells, sets_get(&parts.sets, i));
        lattice->traits.has_open_part |= !closes;
    }
    parts_free(&parts);
    return ok;
}

static bool keep_solids_within_solids(const Builder *builder, const Sets *shells,
                                      Nesting *nesting) {
    ARRAY(int) windings = {0};
    TRY(RESIZE(&windings, sets_count(shells)));
    for (size_t i = 0; i < windings.count; i++)
        windings.items[i] = find_winding(builder, sets_get(shells, i));
    for (size_t i = 0; i < windings.count; i++) {
        const uint32_t parent = nesting->parents.items[i];
        nesting->is_solid.items[i] =
            parent != NO_INDEX && windings.items[i] * windings.items[parent] > 0;
    }
    RELEASE(&windings);
    return true;
}

bool builder_add_bodies_among(Builder *builder, Span elements, const Sets *cells, Error *error) {
    Lattice *lattice = builder->lattice;
    const int rank = lattice_rank(lattice);
    Sets shells = {0};
    Nesting nesting = {0};
    bool ok = find_shells(builder, rank, elements, &shells);
    const size_t first_cell = sets_count(&shells);
    for (size_t i = 0; ok && i < sets_count(cells); i++) {
        bool closes = false;
        ok = check_closure(builder, rank + 1, sets_get(cells, i), &closes) &&
             (!closes || sets_add(&shells, sets_get(cells, i)));
    }
    ok = ok && nesting_find(&nesting, lattice, rank, &shells);
    if (ok && rank == 2 && sets_count(&shells) > 1)
        ok = keep_solids_within_solids(builder, &shells, &nesting);
    for (size_t i = first_cell; ok && i < sets_count(&shells); i++)
        nesting.is_solid.items[i] = true;
    ok = ok && nesting_gather(&nesting, &shells, &lattice->ranks[rank + 1]);
    for (size_t i = 0; ok && i < lattice_count(lattice, rank + 1); i++)
        ok = count_element(builder, error);
    sets_free(&shells);
    nesting_free(&nesting);
    return ok;
}

bool builder_add_bodies(Builder *builder, Error *error) {
    const int rank = lattice_rank(builder->lattice);
    if (rank < 1 || rank >= builder->lattice->dimension)
        return true;
    Indices all = {0};
    TRY(RESIZE(&all, lattice_count(builder->lattice, rank)));
    for (uint32_t i = 0; i < all.count; i++)
        all.items[i] = i;
    const bool ok = builder_add_bodies_among(builder, SPAN(all), &(Sets){0}, error);
    RELEASE(&all);
    return ok;
}
