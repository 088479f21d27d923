#include "drawing/roles.h"

#include "base/intern.h"

#include <assert.h>

int set_list_top_rank(const SetList *list) {
    int top = -1;
    for (int i = 0; i < list->count; i++)
        top = MAX(top, list->items[i]->rank);
    return top;
}

int section_cell_rank(const Section *section) {
    const int rank =
        MAX(section->shape->cell_rank - section->cut_count, MIN(lattice_rank(section->lattice), 2));
    return CLAMP(rank, 0, MAX_DIMENSION);
}

void roles_free(Roles *roles) {
    for (int rank = 0; rank < RANK_COUNT; rank++)
        RELEASE(&roles->roles[rank]);
}

static void inherit(Role *below, Role above) {
    below->is_open |= above.is_open;
    below->is_kept |= above.is_kept;
    below->is_kept_alone |= above.is_kept_alone;
    below->highlight = MAX(below->highlight, above.highlight);
}

Role roles_find_in_section(const Roles *roles, const Section *section, int rank, uint32_t element) {
    const int cell_rank = section->shape->cell_rank;
    const Span cells = section_cells_around(section, rank, element);
    Role role = roles_get(roles, section_source(section, rank, element));
    /* Where only the cells have numbers, an element takes what those around it hand down. */
    for (size_t i = 0; i < cells.count && !shape_numbers(section->shape, 0); i++)
        inherit(&role, roles_get(roles, (ElementId){cell_rank, cells.items[i]}));
    role.is_open |= roles->has_openings && section_is_on_wall(section, rank, element);
    return role;
}

static void hand_down(Roles *roles, const Lattice *lattice, int rank) {
    for (size_t element = 0; element < MIN(roles->roles[rank].count, lattice_count(lattice, rank));
         element++) {
        const Role own = roles->roles[rank].items[element];
        const Span facets = lattice_facets(lattice, rank, element);
        for (size_t i = 0; i < facets.count && (own.is_kept || own.highlight || own.is_open); i++)
            inherit(&roles->roles[rank - 1].items[facets.items[i]], own);
    }
}

/* What has no faces of its own to draw is hidden by hiding what bounds it and nothing else. */
static void hide_below(Roles *roles, const Lattice *lattice, int rank) {
    Role *below = roles->roles[rank - 1].items;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t element = 0;
             element < MIN(roles->roles[rank].count, lattice_count(lattice, rank)); element++) {
            const bool is_gone = roles->roles[rank].items[element].is_gone;
            const Span facets = lattice_facets(lattice, rank, element);
            for (size_t i = 0; i < facets.count && is_gone == !pass; i++)
                below[facets.items[i]].is_gone = below[facets.items[i]].is_hidden = is_gone;
        }
    }
}

typedef enum { USE_ONLY, USE_HIDDEN, USE_HIGHLIGHT, USE_LABEL, USE_COUNT } Use;

static void give_role(Role *role, Use use, int place, int rank, bool is_below_cells) {
    if (use == USE_ONLY) {
        role->is_kept = true;
        role->is_kept_alone |= is_below_cells;
    } else if (use == USE_HIDDEN) {
        role->is_hidden = true;
        role->is_gone |= rank > 2 && is_below_cells;
    } else if (use == USE_HIGHLIGHT) {
        role->highlight = role->is_hidden ? 0 : (uint8_t)(place + 1);
    } else {
        role->label = (uint8_t)(place + 1);
    }
}

static void give_roles(Roles *roles, const SetList *list, Use use, int rank) {
    for (int place = 0; place < list->count; place++) {
        const ElementSet *set = list->items[place];
        for (size_t i = 0; i < set->members.count && set->rank == rank; i++)
            give_role(&roles->roles[rank].items[set->members.items[i]], use, place, rank,
                      rank < roles->cell_rank);
    }
}

bool roles_update(Roles *roles, const Appearance *appearance, const Section *section,
                  bool is_open) {
    const Shape *shape = section->shape;
    const int cell_rank = section_cell_rank(section) + section->cut_count;
    const SetList *lists[] = {[USE_ONLY] = &appearance->only,
                              [USE_HIDDEN] = &appearance->hidden,
                              [USE_HIGHLIGHT] = &appearance->highlighted,
                              [USE_LABEL] = &appearance->labelled};
    uint64_t identity = is_open ? hash_mix(1, shape->identity) | 1 : 0;
    int top = is_open ? shape->rank - 1 : -1;
    for (Use use = 0; use < USE_COUNT; use++) {
        top = MAX(top, set_list_top_rank(lists[use]));
        for (int i = 0; i < lists[use]->count; i++)
            identity =
                hash_mix(identity + use + (shape->identity), lists[use]->items[i]->identity) | 1;
    }
    if (identity && identity == roles->identity && cell_rank == roles->cell_rank)
        return true;
    roles->identity = 0;
    roles->cell_rank = cell_rank;
    for (int i = 0; i < appearance->highlighted.count; i++)
        roles->highlights_cells[i + 1] = appearance->highlighted.items[i]->rank == cell_rank;
    roles->has_openings = is_open;
    roles->keeps_only_some = appearance->only.count > 0;
    for (int rank = 0; rank < RANK_COUNT; rank++)
        roles->roles[rank].count = 0;
    /* From the top down, so that a path keeps its own colour along a face that has another. */
    assert(top < RANK_COUNT);
    for (int rank = top; rank >= 0; rank--) {
        TRY(FILL(&roles->roles[rank], shape_count(shape, rank), 0));
        if (rank < top)
            hand_down(roles, &shape->lattice, rank + 1);
        if (rank < top && appearance->hidden.count)
            hide_below(roles, &shape->lattice, rank + 1);
        for (size_t i = 0;
             i < shape->lattice.traits.openings.count && is_open && rank == shape->rank - 1; i++)
            roles->roles[rank].items[shape->lattice.traits.openings.items[i]].is_open = true;
        for (Use use = 0; use < USE_COUNT; use++)
            give_roles(roles, lists[use], use, rank);
    }
    roles->identity = identity;
    return true;
}
