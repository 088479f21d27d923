/* The face's edge i has the ends 2i and 2i + 1. The ends that meet at a vertex form a linked list:
 * `latest` holds its head for each vertex, and `earlier` the link for each end. */
#include "geometry/loops.h"

static uint32_t end_vertex(const Lattice *lattice, Span edges, uint32_t end) {
    return lattice->ranks[1].members.items[2 * (size_t)edges.items[end / 2] + end % 2];
}

bool loops_trace(Loops *loops, const Lattice *lattice, uint32_t face) {
    const Span edges = lattice_facets(lattice, 2, face);
    sets_clear(&loops->loops);
    TRY(RESIZE(&loops->latest, lattice->vertex_count) && RESIZE(&loops->earlier, 2 * edges.count));
    TRY(FILL(&loops->walked, edges.count, 0));
    for (uint32_t end = 0; end < 2 * edges.count; end++)
        loops->latest.items[end_vertex(lattice, edges, end)] = NO_INDEX;
    for (uint32_t end = 0; end < 2 * edges.count; end++) {
        uint32_t *latest = &loops->latest.items[end_vertex(lattice, edges, end)];
        loops->earlier.items[end] = *latest;
        *latest = end;
    }
    for (uint32_t first = 0; first < edges.count; first++) {
        if (loops->walked.items[first])
            continue;
        const uint32_t start = end_vertex(lattice, edges, 2 * first);
        for (uint32_t end = 2 * first; end != NO_INDEX;) {
            loops->walked.items[end / 2] = true;
            TRY(PUSH(&loops->loops.members, end_vertex(lattice, edges, end)));
            const uint32_t reached = end_vertex(lattice, edges, end ^ 1);
            end = reached == start ? NO_INDEX : loops->latest.items[reached];
            while (end != NO_INDEX && loops->walked.items[end / 2])
                end = loops->earlier.items[end];
        }
        TRY(sets_close(&loops->loops));
    }
    return true;
}

void loops_free(Loops *loops) {
    sets_free(&loops->loops);
    RELEASE(&loops->latest);
    RELEASE(&loops->earlier);
    RELEASE(&loops->walked);
}
