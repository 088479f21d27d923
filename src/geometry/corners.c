/* Each element leaves a rest of its own rank, and for each group that it meets a scar one rank
 * lower. A scar is bounded by the scars of the element's facets, and the rest by their rests and
 * its own scars. Welding makes one of elements that coincide, and drops those that collapse. */
#include "geometry/corners.h"

#include "geometry/builder.h"

#include <assert.h>

/* What the elements of one rank have become. */
typedef struct {
    Indices rests;
    Sets scars; /* for each element, pairs of a group and its scar */
} Remains;

typedef struct {
    const Lattice *lattice;
    CornerCut cut;
    Builder builder;
    Remains below, current;
    KeyedList met; /* the scars of an element's facets, by group */
    Indices boundary, scar_boundary;
    Error *error;
} CornerCutter;

static bool add_scar(CornerCutter *job, uint32_t group, uint32_t scar) {
    return PUSH(&job->current.scars.members, group) && PUSH(&job->current.scars.members, scar);
}

static bool weld(CornerCutter *job, int rank, const Indices *boundary, uint32_t *index) {
    *index = NO_INDEX;
    if (rank > 1 || boundary->count == 2)
        TRY(builder_weld(&job->builder, rank, SPAN(*boundary), index, job->error));
    return *index != NO_INDEX ||
           FAIL(job->error,
                "a face touches itself at a vertex, so the corner there has no one cut");
}

static bool keep_vertices(CornerCutter *job) {
    for (uint32_t vertex = 0; vertex < job->lattice->vertex_count; vertex++) {
        const bool stays = job->cut.groups[vertex] == NO_INDEX;
        const uint32_t rest = stays ? (uint32_t)job->builder.lattice->vertex_count : COLLAPSED;
        TRY(PUSH(&job->current.rests, rest));
        if (stays)
            TRY(lattice_copy_vertex(job->builder.lattice, job->lattice, vertex));
    }
    return true;
}

static bool cut_edge(CornerCutter *job, const uint32_t ends[2], uint32_t *rest) {
    const uint32_t *groups = job->cut.groups;
    Lattice *result = job->builder.lattice;
    *rest = COLLAPSED;
    if (groups[ends[0]] != NO_INDEX && groups[ends[0]] == groups[ends[1]])
        return true;
    uint32_t left[2] = {job->below.rests.items[ends[0]], job->below.rests.items[ends[1]]};
    for (int k = 0; k < 2; k++) {
        if (groups[ends[k]] == NO_INDEX)
            continue;
        if (job->cut.share == 1 || (job->cut.share == 0.5 && k == 1)) {
            left[k] = left[1 - k];
            assert(left[k] != COLLAPSED);
        } else {
            left[k] = (uint32_t)result->vertex_count;
            TRY(lattice_add_between(result, job->lattice, ends[k], ends[1 - k], job->cut.share));
        }
        TRY(add_scar(job, groups[ends[k]], left[k]));
    }
    return builder_weld(&job->builder, 1, (Span){left, 2}, rest, job->error);
}

static bool cut_element(CornerCutter *job, int rank, Span facets, uint32_t *rest) {
    job->met.count = job->boundary.count = 0;
    for (size_t i = 0; i < facets.count; i++) {
        const Span scars = sets_get(&job->below.scars, facets.items[i]);
        for (size_t k = 0; k < scars.count; k += 2)
            TRY(PUSH(&job->met, (Keyed){scars.items[k], scars.items[k + 1]}));
        TRY(PUSH(&job->boundary, job->below.rests.items[facets.items[i]]));
    }
    keyed_sort(&job->met);
    for (size_t i = 0; i < job->met.count;) {
        const double group = job->met.items[i].key;
        for (job->scar_boundary.count = 0; i < job->met.count && job->met.items[i].key == group;
             i++)
            TRY(PUSH(&job->scar_boundary, job->met.items[i].index));
        uint32_t scar = 0;
        TRY(weld(job, rank - 1, &job->scar_boundary, &scar) && PUSH(&job->boundary, scar) &&
            add_scar(job, (uint32_t)group, scar));
    }
    return weld(job, rank, &job->boundary, rest);
}

static bool cut_rank(CornerCutter *job, int rank) {
    SWAP(Remains, job->below, job->current);
    job->current.rests.count = 0;
    sets_clear(&job->current.scars);
    for (size_t element = 0; element < lattice_count(job->lattice, rank); element++) {
        const Span facets = lattice_facets(job->lattice, rank, element);
        uint32_t rest = 0;
        TRY(rank == 1 ? cut_edge(job, facets.items, &rest) : cut_element(job, rank, facets, &rest));
        TRY(PUSH(&job->current.rests, rest) && sets_close(&job->current.scars));
    }
    return true;
}

bool lattice_cut_corners(Lattice *result, const Lattice *lattice, CornerCut cut, Error *error) {
    CornerCutter job = {
        .lattice = lattice, .cut = cut, .builder = {.lattice = result}, .error = error};
    bool ok = lattice_reset_like(result, lattice) && keep_vertices(&job);
    for (int rank = 1; ok && rank <= lattice_rank(lattice); rank++)
        ok = cut_rank(&job, rank);
    builder_free(&job.builder);
    RELEASE(&job.below.rests);
    RELEASE(&job.current.rests);
    sets_free(&job.below.scars);
    sets_free(&job.current.scars);
    RELEASE(&job.met);
    RELEASE(&job.boundary);
    RELEASE(&job.scar_boundary);
    return ok;
}

/* `below` and `numbers` give each element's place in the figure, or NO_INDEX. */
static bool add_figure_rank(Lattice *figure, const Lattice *lattice, int rank, const Indices *below,
                            Indices *numbers) {
    TRY(FILL(numbers, lattice_count(lattice, rank), 0xFF));
    for (size_t element = 0; element < numbers->count; element++) {
        const Span facets = lattice_facets(lattice, rank, element);
        for (size_t i = 0; i < facets.count; i++) {
            if (below->items[facets.items[i]] == NO_INDEX)
                continue;
            numbers->items[element] = (uint32_t)lattice_count(figure, rank - 1);
            TRY(rank == 1 ? lattice_copy_vertex(figure, lattice, facets.items[1 - i])
                          : PUSH(&figure->ranks[rank - 1].members, below->items[facets.items[i]]));
        }
        if (rank > 1 && numbers->items[element] != NO_INDEX)
            TRY(sets_close(&figure->ranks[rank - 1]));
    }
    return true;
}

bool lattice_vertex_figure(Lattice *figure, const Lattice *lattice, uint32_t vertex) {
    Indices below = {0}, numbers = {0};
    bool ok = lattice_reset_like(figure, lattice) && FILL(&numbers, lattice->vertex_count, 0xFF);
    if (ok)
        numbers.items[vertex] = 0;
    for (int rank = 1; ok && rank <= lattice_rank(lattice); rank++) {
        SWAP(Indices, below, numbers);
        ok = add_figure_rank(figure, lattice, rank, &below, &numbers);
    }
    RELEASE(&below);
    RELEASE(&numbers);
    return ok;
}
