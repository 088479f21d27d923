/* A tree grows from its root across the cheapest ridge at which the next facet lands clear of all
 * the others. The first trial takes the shortest ways from the root, which gives the familiar nets.
 * If that strands a facet, later trials follow Schlickenrieder ("Nets of Polyhedra"): they keep
 * closed the ridges that lie across some direction, and cut those that climb it most steeply. */
#include "geometry/net/hinges.h"

#include "geometry/gap.h"
#include "geometry/measure.h"

/* Facets that only touch are told from those that overlap by drawing each in by this share. */
static const double CLEARANCE = 1e-3;

typedef struct {
    double cost;
    uint32_t parent, facet, ridge;
} Crossing;

typedef struct {
    const Lattice *lattice;
    HingeTree *tree;
    int n;
    size_t count; /* of facets */
    Doubles planes;
    Sets holders;  /* of each ridge */
    Sets corners;  /* of each facet */
    Doubles radii; /* of each facet, about the point in its plane */
    Doubles ridge_centers, ridge_costs;
    bool counts_from_root;
    ARRAY(Crossing) frontier;
    Indices placed;
    Bytes is_placed;
    Doubles flat_corners, flat_centers;
    double work; /* pairs of facets compared, over all trials */
    Descent descent;
} HingeSearch;

void hinge_tree_free(HingeTree *tree) {
    RELEASE(&tree->hinges);
}

void hinge_tree_move(const HingeTree *tree, uint32_t facet, double share, double *point) {
    const int n = tree->dimension;
    for (const Hinge *hinge = &tree->hinges.items[facet]; hinge->parent != NO_INDEX;
         hinge = &tree->hinges.items[hinge->parent]) {
        Vector arm;
        vector_subtract(arm, point, hinge->pivot, n);
        const double a = vector_dot(arm, hinge->from, n), b = vector_dot(arm, hinge->to, n),
                     cosine = cos(share * hinge->angle), sine = sin(share * hinge->angle);
        vector_add_scaled(point, hinge->from, a * (cosine - 1) - b * sine, n);
        vector_add_scaled(point, hinge->to, a * sine + b * (cosine - 1), n);
    }
}

static double *row_of(const HingeSearch *search, const Doubles *rows, size_t index) {
    return rows->items + index * (size_t)search->n;
}

static const double *center_of(const HingeSearch *search, uint32_t facet) {
    return row_of(search, &search->planes, 2 * (size_t)facet);
}

static const double *normal_of(const HingeSearch *search, uint32_t facet) {
    return row_of(search, &search->planes, 2 * (size_t)facet + 1);
}

static bool survey_facets(HingeSearch *search) {
    const Lattice *lattice = search->lattice;
    for (uint32_t facet = 0; facet < search->count; facet++)
        TRY(PUSH(&search->placed, facet));
    TRY(lattice_facet_planes(lattice, SPAN(search->placed), &search->planes));
    for (uint32_t facet = 0; facet < search->count; facet++) {
        TRY(lattice_descend(lattice, search->n - 1, facet, 0, &search->descent));
        const Span corners = SPAN(search->descent.found);
        double radius = 0;
        for (size_t i = 0; i < corners.count; i++)
            radius = fmax(radius, vector_distance(lattice_vertex(lattice, corners.items[i]),
                                                  center_of(search, facet), search->n));
        TRY(sets_add(&search->corners, corners) && PUSH(&search->radii, radius));
    }
    return RESIZE(&search->flat_corners, search->corners.members.count * (size_t)search->n) &&
           RESIZE(&search->flat_centers, search->count * (size_t)search->n);
}

static bool survey_ridges(HingeSearch *search, Error *error) {
    const int n = search->n;
    const size_t count = lattice_count(search->lattice, n - 2);
    TRY(sets_transpose(&search->holders, &search->lattice->ranks[n - 1], count) &&
        RESIZE(&search->ridge_centers, count * (size_t)n) && RESIZE(&search->ridge_costs, count));
    for (uint32_t ridge = 0; ridge < count; ridge++) {
        if (sets_get(&search->holders, ridge).count > 2)
            return FAIL(error, "more than two of its facets meet in a ridge, so they have no one "
                               "way to open");
        TRY(lattice_center(search->lattice, n - 2, ridge, &search->descent,
                           row_of(search, &search->ridge_centers, ridge)));
    }
    return true;
}

/* The largest facet, and of those the one that most squarely faces away from the last axis. */
static uint32_t choose_root(const HingeSearch *search) {
    uint32_t best = 0;
    double most = -INFINITY;
    for (uint32_t facet = 0; facet < search->count; facet++) {
        const double facing = normal_of(search, facet)[search->n - 1],
                     merit = search->radii.items[facet] * (1 + 1e-2 * fabs(facing) - 1e-4 * facing);
        if (merit > most * (1 + 1e-9)) {
            most = merit;
            best = facet;
        }
    }
    return best;
}

/* A slight leaning down the second axis settles ties, so that a cube's cross stands upright. */
static void price_by_distance(HingeSearch *search) {
    for (size_t ridge = 0; ridge < search->ridge_costs.count; ridge++) {
        const Span pair = sets_get(&search->holders, ridge);
        const double *middle = row_of(search, &search->ridge_centers, ridge);
        double length = 0;
        for (size_t k = 0; k < pair.count; k++)
            length += vector_distance(middle, center_of(search, pair.items[k]), search->n) *
                      (1 + 1e-3 * normal_of(search, pair.items[k])[1]);
        search->ridge_costs.items[ridge] = length;
    }
}

/* Each vertex of a polyhedron has its steepest edge cut. */
static bool cut_steepest_edges(HingeSearch *search, const double *direction) {
    const Lattice *lattice = search->lattice;
    KeyedList steepest = {0};
    TRY(FILL(&steepest, lattice->vertex_count, 0));
    for (uint32_t edge = 0; edge < lattice_count(lattice, 1); edge++) {
        const uint32_t *ends = lattice_facets(lattice, 1, edge).items;
        double way[3];
        vector_subtract(way, lattice_vertex(lattice, ends[1]), lattice_vertex(lattice, ends[0]), 3);
        vector_normalize(way, 3);
        const double slope = vector_dot(way, direction, 3);
        if (fabs(slope) > steepest.items[ends[slope < 0]].key)
            steepest.items[ends[slope < 0]] = (Keyed){fabs(slope), edge};
    }
    for (size_t i = 0; i < steepest.count; i++)
        if (steepest.items[i].key > 0)
            search->ridge_costs.items[steepest.items[i].index] += 10;
    RELEASE(&steepest);
    return true;
}

static bool price_by_direction(HingeSearch *search, int trial) {
    const int n = search->n;
    Vector direction;
    for (int k = 0; k < n; k++)
        direction[k] = generic_fraction((size_t)trial * MAX_DIMENSION + (size_t)k) - 0.5;
    vector_normalize(direction, n);
    for (size_t ridge = 0; ridge < search->ridge_costs.count; ridge++) {
        const Span pair = sets_get(&search->holders, ridge);
        Basis across = {.dimension = n};
        for (size_t k = 0; k < pair.count; k++)
            basis_extend(&across, normal_of(search, pair.items[k]), 1e-9);
        Vector along;
        vector_copy(along, direction, n);
        basis_reject(&across, along);
        search->ridge_costs.items[ridge] = vector_length(along, n);
    }
    return n != 3 || cut_steepest_edges(search, direction);
}

static void set_hinge(HingeSearch *search, Crossing crossing) {
    const int n = search->n;
    Hinge *hinge = &search->tree->hinges.items[crossing.facet];
    *hinge = (Hinge){.parent = crossing.parent, .ridge = crossing.ridge};
    if (crossing.parent == NO_INDEX)
        return;
    vector_copy(hinge->pivot, row_of(search, &search->ridge_centers, crossing.ridge), n);
    vector_copy(hinge->from, normal_of(search, crossing.facet), n);
    vector_copy(hinge->to, normal_of(search, crossing.parent), n);
    const double cosine = vector_dot(hinge->from, hinge->to, n);
    vector_add_scaled(hinge->to, hinge->from, -cosine, n);
    const double sine = vector_normalize(hinge->to, n);
    hinge->angle = sine > 1e-12 ? atan2(sine, cosine) : 0;
}

static Cloud flat_cloud(const HingeSearch *search, uint32_t facet) {
    return (Cloud){row_of(search, &search->flat_corners, sets_start(&search->corners, facet)),
                   sets_get(&search->corners, facet).count, search->n, search->n};
}

static void flatten(const HingeSearch *search, uint32_t facet, double *point) {
    const double *normal = search->tree->normal;
    hinge_tree_move(search->tree, facet, 1, point);
    vector_add_scaled(point, normal, -vector_dot(point, normal, search->n), search->n);
}

static void lay_flat(HingeSearch *search, uint32_t facet) {
    const Span corners = sets_get(&search->corners, facet);
    double *center = row_of(search, &search->flat_centers, facet);
    vector_copy(center, center_of(search, facet), search->n);
    flatten(search, facet, center);
    for (size_t i = 0; i < corners.count; i++) {
        double *point =
            row_of(search, &search->flat_corners, sets_start(&search->corners, facet) + i);
        vector_mix(point, lattice_vertex(search->lattice, corners.items[i]),
                   center_of(search, facet), CLEARANCE, search->n);
        flatten(search, facet, point);
    }
}

static bool lands_clear(HingeSearch *search, Crossing crossing) {
    const double *center = row_of(search, &search->flat_centers, crossing.facet);
    search->work += (double)search->placed.count + 100;
    for (size_t i = 0; i < search->placed.count; i++) {
        const uint32_t other = search->placed.items[i];
        if (other == crossing.parent ||
            vector_distance(center, row_of(search, &search->flat_centers, other), search->n) >
                search->radii.items[crossing.facet] + search->radii.items[other])
            continue;
        search->work += 100;
        TRY(hulls_are_apart(flat_cloud(search, crossing.facet), flat_cloud(search, other), 0,
                            (Vector){0}));
    }
    return true;
}

static bool place(HingeSearch *search, Crossing crossing) {
    search->is_placed.items[crossing.facet] = true;
    const Span ridges = lattice_facets(search->lattice, search->n - 1, crossing.facet);
    for (size_t i = 0; i < ridges.count; i++) {
        const Span pair = sets_get(&search->holders, ridges.items[i]);
        const double cost = search->ridge_costs.items[ridges.items[i]] +
                            (search->counts_from_root ? crossing.cost : 0);
        for (size_t k = 0; k < pair.count; k++)
            if (!search->is_placed.items[pair.items[k]])
                TRY(PUSH(&search->frontier,
                         (Crossing){cost, crossing.facet, pair.items[k], ridges.items[i]}));
    }
    return PUSH(&search->placed, crossing.facet);
}

/* Also drops the crossings to facets that have been placed since. False if there is none. */
static bool take_cheapest(HingeSearch *search, Crossing *crossing) {
    Crossing *items = search->frontier.items;
    size_t kept = 0, best = 0;
    for (size_t i = 0; i < search->frontier.count; i++) {
        if (search->is_placed.items[items[i].facet])
            continue;
        items[kept] = items[i];
        if (items[kept].cost < items[best].cost * (1 - 1e-9))
            best = kept;
        kept++;
    }
    search->frontier.count = kept;
    TRY(kept > 0);
    *crossing = items[best];
    items[best] = items[--search->frontier.count];
    return true;
}

static bool grow(HingeSearch *search, uint32_t root, bool must_be_clear) {
    search->placed.count = search->frontier.count = 0;
    search->tree->root = root;
    vector_copy(search->tree->normal, normal_of(search, root), search->n);
    TRY(FILL(&search->is_placed, search->count, 0) &&
        PUSH(&search->frontier, (Crossing){0, NO_INDEX, root, NO_INDEX}));
    for (Crossing crossing; take_cheapest(search, &crossing);) {
        set_hinge(search, crossing);
        lay_flat(search, crossing.facet);
        if (!must_be_clear || lands_clear(search, crossing))
            TRY(place(search, crossing));
    }
    return true;
}

static bool search_trees(HingeSearch *search, Error *error) {
    enum { MOST_TRIALS = 300 };
    static const double MOST_WORK = 5e8;
    const uint32_t root = choose_root(search);
    for (int trial = 0; trial < MOST_TRIALS && search->work < MOST_WORK; trial++) {
        search->counts_from_root = trial % 4 == 0;
        if (search->counts_from_root)
            price_by_distance(search);
        else
            TRY(price_by_direction(search, trial));
        const size_t other = (size_t)(generic_fraction((size_t)trial) * (double)search->count);
        TRY(grow(search, trial < 4 ? root : (uint32_t)other, true));
        if (search->placed.count == search->count)
            return true;
    }
    search->tree->may_overlap = search->counts_from_root = true;
    price_by_distance(search);
    TRY(grow(search, root, false));
    return search->placed.count == search->count ||
           FAIL(error, "its facets are in several pieces, and a net is made of one");
}

bool hinge_tree_find(HingeTree *tree, const Lattice *lattice, Error *error) {
    const int n = tree->dimension = lattice->dimension;
    HingeSearch search = {
        .lattice = lattice, .tree = tree, .n = n, .count = lattice_count(lattice, n - 1)};
    if (n < 2 || !search.count)
        return FAIL(error,
                    "it has no facets to open: those of a shape in %d dimensions have rank %d", n,
                    n - 1);
    if (search.count > MAX_NET_FACETS)
        return FAIL(error, "its %zu facets are past the limit of %d for a net", search.count,
                    MAX_NET_FACETS);
    const bool ok = RESIZE(&tree->hinges, search.count) && survey_ridges(&search, error) &&
                    survey_facets(&search) && search_trees(&search, error);
    RELEASE(&search.planes);
    sets_free(&search.holders);
    sets_free(&search.corners);
    RELEASE(&search.radii);
    RELEASE(&search.ridge_centers);
    RELEASE(&search.ridge_costs);
    RELEASE(&search.frontier);
    RELEASE(&search.placed);
    RELEASE(&search.is_placed);
    RELEASE(&search.flat_corners);
    RELEASE(&search.flat_centers);
    descent_free(&search.descent);
    return ok;
}
