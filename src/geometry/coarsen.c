#include "geometry/coarsen.h"

#include "base/intern.h"

typedef struct {
    Lattice *coarse;
    const Lattice *fine;
    Indices below, images; /* of the last two ranks' elements; NO_INDEX for one that collapses */
    Indices facets;
    Bytes is_odd; /* whether an odd number of elements have each image */
    HashTable known;
    Sets cubes;
    Doubles distances;
} Coarsening;

/* Each cluster is the vertex nearest to its cube's centre, which keeps the mesh even. */
static bool merge_vertices(Coarsening *work, double side) {
    const Lattice *fine = work->fine;
    const int n = fine->dimension;
    Indices *chosen = &work->below;
    TRY(RESIZE(&work->images, fine->vertex_count));
    for (uint32_t i = 0; i < fine->vertex_count; i++) {
        uint32_t cube[MAX_DIMENSION], *cluster = &work->images.items[i];
        double distance = 0;
        for (int axis = 0; axis < n; axis++) {
            const double place =
                (lattice_vertex(fine, i)[axis] - fine->coordinates.items[axis]) / side;
            cube[axis] = (uint32_t)llround(place);
            distance += (place - round(place)) * (place - round(place));
        }
        TRY(intern(&work->known, &work->cubes, (Span){cube, (size_t)n}, cluster));
        if (*cluster == chosen->count)
            TRY(PUSH(chosen, i) && PUSH(&work->distances, distance));
        if (distance < work->distances.items[*cluster]) {
            work->distances.items[*cluster] = distance;
            chosen->items[*cluster] = i;
        }
    }
    for (size_t i = 0; i < chosen->count; i++)
        TRY(lattice_copy_vertex(work->coarse, fine, chosen->items[i]));
    return true;
}

static bool merge_element(Coarsening *work, int rank, uint32_t element) {
    const Span facets = lattice_facets(work->fine, rank, element);
    uint32_t *image = &work->images.items[element];
    TRY(RESERVE(&work->facets, facets.count));
    work->facets.count = 0;
    for (size_t i = 0; i < facets.count; i++) {
        work->facets.items[work->facets.count] = work->below.items[facets.items[i]];
        work->facets.count += work->below.items[facets.items[i]] != NO_INDEX;
    }
    indices_cancel_pairs(&work->facets);
    *image = NO_INDEX;
    if (!work->facets.count)
        return true;
    TRY(intern(&work->known, &work->coarse->ranks[rank], SPAN(work->facets), image));
    if (*image == work->is_odd.count)
        TRY(PUSH(&work->is_odd, false));
    work->is_odd.items[*image] ^= true;
    return true;
}

/* Where the mesh has folded onto itself, the two layers cancel. */
static bool drop_even(Coarsening *work, int rank) {
    Sets *elements = &work->coarse->ranks[rank];
    SWAP(Sets, *elements, work->cubes);
    sets_clear(elements);
    for (size_t i = 0; i < sets_count(&work->cubes); i++)
        if (work->is_odd.items[i])
            TRY(sets_add(elements, sets_get(&work->cubes, i)));
    return lattice_make_pure(work->coarse, rank);
}

static bool coarsen(Coarsening *work, double side) {
    int top = lattice_rank(work->fine);
    /* A single body is only the inside of its surface. */
    if (top > 1 && lattice_count(work->fine, top) == 1)
        top--;
    TRY(lattice_reset_like(work->coarse, work->fine) && merge_vertices(work, side));
    for (int rank = 1; rank <= top; rank++) {
        SWAP(Indices, work->below, work->images);
        TRY(RESIZE(&work->images, lattice_count(work->fine, rank)));
        hash_table_clear(&work->known);
        work->is_odd.count = 0;
        for (uint32_t element = 0; element < work->images.count; element++)
            TRY(merge_element(work, rank, element));
    }
    return top < 2 || drop_even(work, top);
}

bool lattice_coarsen(Lattice *coarse, const Lattice *fine, double side) {
    Coarsening work = {.coarse = coarse, .fine = fine};
    const bool ok = coarsen(&work, side);
    RELEASE(&work.below);
    RELEASE(&work.images);
    RELEASE(&work.facets);
    RELEASE(&work.is_odd);
    RELEASE(&work.distances);
    hash_table_free(&work.known);
    sets_free(&work.cubes);
    return ok;
}
