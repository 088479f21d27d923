#include "convex/traits.h"

#include "base/intern.h"
#include "convex/restrict.h"
#include "geometry/measure.h"

static bool are_congruent(const FacetKind *a, const FacetKind *b) {
    return a->vertex_count == b->vertex_count && a->facet_count == b->facet_count &&
           fabs(a->radius - b->radius) <= 1e-9 * a->radius;
}

typedef struct {
    uint32_t first; /* of its kinds */
    double members, radius;
} Tallied;

/* Of two that are as common, the smaller comes first. */
static int commonest_first(const void *first, const void *second) {
    const Tallied *a = first, *b = second;
    if (a->members != b->members)
        return a->members > b->members ? -1 : 1;
    if (a->radius != b->radius)
        return a->radius < b->radius ? -1 : 1;
    return a->first < b->first ? -1 : 1;
}

bool bounds_find_types(const Bounds *bounds, CellTypes *types) {
    const size_t count = bounds->is_uniform ? bounds->kinds.count : 0;
    const FacetKind *kinds = bounds->kinds.items;
    ARRAY(Tallied) order = {0};
    Indices type_of_kind = {0};
    bool ok = FILL(&type_of_kind, count, 0);
    for (uint32_t i = 0; ok && i < count; i++) {
        size_t known = 0;
        while (known < order.count && !are_congruent(&kinds[order.items[known].first], &kinds[i]))
            known++;
        if (known == order.count)
            ok = PUSH(&order, (Tallied){.first = i, .radius = kinds[i].radius});
        if (ok)
            order.items[known].members += kinds[i].members;
    }
    SORT(&order, commonest_first);
    for (uint32_t type = 0; ok && type < order.count; type++) {
        const FacetKind *first = &kinds[order.items[type].first];
        ok = PUSH(&types->types,
                  (CellType){(size_t)order.items[type].members,
                             (size_t)fmin(first->vertex_count, 1e19), (size_t)first->facet_count});
        for (size_t i = 0; i < count; i++)
            if (are_congruent(first, &kinds[i]))
                type_of_kind.items[i] = type;
    }
    for (size_t i = 0; ok && count && i < bounds->kind_of.count; i++)
        ok = PUSH(&types->type_of, type_of_kind.items[bounds->kind_of.items[i]]);
    RELEASE(&order);
    RELEASE(&type_of_kind);
    return ok;
}

bool bounds_find_tints(const Bounds *bounds, int count, Bytes *tints) {
    /* Among more cells than this, a section meets too few for their order to matter. */
    enum { MOST_COMPARED = 600 };
    TRY(RESIZE(tints, bounds_count(bounds)));
    for (size_t cell = 0; cell < tints->count; cell++) {
        if (tints->count > MOST_COMPARED) {
            tints->items[cell] = (uint8_t)((hash_mix(1, cell) >> 16) % (uint64_t)count);
            continue;
        }
        Vector nearness = {0};
        for (size_t other = 0; other < cell; other++)
            nearness[tints->items[other]] +=
                exp(6 * vector_dot(bounds_row(bounds, cell), bounds_row(bounds, other),
                                   bounds->dimension));
        int best = (int)(cell % (size_t)count);
        for (int tint = 0; tint < count; tint++)
            if (nearness[tint] < nearness[best] * (1 - 1e-9))
                best = tint;
        tints->items[cell] = (uint8_t)best;
    }
    return true;
}

bool bounds_sample_section(const Bounds *bounds, const Allowance *allowance, double *faces,
                           double *edge) {
    const int n = bounds->dimension;
    Form planes[MAX_DIMENSION] = {0};
    for (int i = 0; i < n - 3; i++) {
        for (int axis = 0; axis < n; axis++)
            planes[i].slope[axis] =
                (double)(hash_mix(hash_mix(1, (uint64_t)i + 2), (uint64_t)axis + 2) >> 11) /
                    0x1p52 -
                1;
        planes[i].offset = -vector_dot(planes[i].slope, bounds->ball.center, n);
    }
    Restrictor *restrictor = restrictor_create();
    CutResult section = {0};
    Error fault = {0};
    const bool ok =
        restrictor &&
        (restrictor_cut(restrictor, &(Restriction){bounds, allowance, planes, MAX(n - 3, 0)},
                        &section, &fault) ||
         !error_is_out_of_memory(&fault));
    const bool is_empty = !lattice_count(&section.lattice, 2);
    *faces = is_empty ? fmin((double)bounds_count(bounds), 50)
                      : (double)lattice_count(&section.lattice, 2);
    *edge = is_empty ? bounds->ball.radius / 10 : edge_lengths(&section.lattice).mean;
    restrictor_free(restrictor);
    cut_result_free(&section);
    return ok;
}
