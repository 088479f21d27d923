/* What an appearance's sets of elements mean for each element of its shape. */
#pragma once

#include "view/cuts.h"

typedef struct {
    bool is_hidden;
    bool is_gone;       /* and so is what bounds nothing else */
    bool is_kept;       /* it lies in something that is to be shown alone */
    bool is_kept_alone; /* and that is below the rank of the cells, so no cell need be shown */
    bool is_open;       /* it lies in an opening of the shape */
    uint8_t highlight;  /* 1 + the place of the set that it lies in, or 0 */
    uint8_t label;      /* 1 + the place of the set that it is a member of, or 0 */
} Role;

/* All zeros gives no element a role. */
typedef struct {
    uint64_t identity;
    bool keeps_only_some, has_openings;
    int cell_rank;                       /* of the elements whose sections are drawn as cells */
    bool highlights_cells[MAX_SETS + 1]; /* for each value of `highlight` */
    ARRAY(Role) roles[RANK_COUNT];       /* empty for the ranks that no set reaches */
} Roles;

/* `is_open` is whether openings count. Does nothing if the sets are those of the last call. */
bool roles_update(Roles *roles, const Appearance *appearance, const Section *section, bool is_open);
void roles_free(Roles *roles);

static inline Role roles_get(const Roles *roles, ElementId element) {
    if (element.index >= roles->roles[element.rank].count)
        return (Role){0};
    return roles->roles[element.rank].items[element.index];
}

Role roles_find_in_section(const Roles *roles, const Section *section, int rank, uint32_t element);

/* An element of a section has the role of the one that it was cut from. */
static inline Role roles_in_section(const Roles *roles, const Section *section, int rank,
                                    uint32_t element) {
    return roles->identity ? roles_find_in_section(roles, section, rank, element) : (Role){0};
}

/* The rank of a section's cells. Those of a polygon are not its edges, but the polygon itself. */
int section_cell_rank(const Section *section);

/* The highest rank of any set in the list, or -1. */
int set_list_top_rank(const SetList *list);
