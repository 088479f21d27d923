#include "convex/body.h"

#include "convex/extent.h"
#include "geometry/convexity.h"
#include "geometry/measure.h"

void body_free(Body *body) {
    region_free(&body->region);
    RELEASE(&body->kinds);
    RELEASE(&body->kind_of);
}

/* All that is known but the region. */
static bool copy_facts(Body *copy, const Body *body) {
    const Body own = *copy;
    *copy = *body;
    copy->region = own.region;
    copy->kinds = own.kinds;
    copy->kind_of = own.kind_of;
    return COPY(&copy->kinds, &body->kinds) && COPY(&copy->kind_of, &body->kind_of);
}

bool body_copy(Body *copy, const Body *body) {
    return copy_facts(copy, body) && region_copy(&copy->region, &body->region);
}

void body_settle_in_ball(Body *body) {
    const Ball *ball = &body->ball;
    body->is_surveyed = true;
    body->rank = body->region.dimension;
    for (int axis = 0; axis < body->rank; axis++)
        body->box[axis] =
            (Interval){ball->center[axis] - ball->radius, ball->center[axis] + ball->radius};
}

/* Whether the mean of some of its points plainly lies within all its sides. */
static bool has_room_round(const Body *body, Cloud points) {
    const Region *region = &body->region;
    const int n = region->dimension;
    if (!region_is_plain(region) || region->equations.count)
        return false;
    Vector mean = {0};
    for (size_t i = 0; i < points.count; i++)
        vector_add_scaled(mean, cloud_point(points, i), 1 / (double)points.count, n);
    for (size_t i = 0; i < body_count_rows(body); i++)
        if (body_row(body, i)[n] - vector_dot(body_row(body, i), mean, n) <
            1e-4 * body->ball.radius)
            return false;
    return body->ball.radius > 1e-6 * vector_length(mean, n);
}

static bool find_rank(Body *body, Cloud points, Error *error) {
    const int n = body->rank = body->region.dimension;
    if (has_room_round(body, points))
        return true;
    Walls walls = {.sides = body->is_unbounded ? UINT64_MAX : 0};
    memcpy(walls.box, body->box, sizeof walls.box);
    const Allowance allowance = box_allowance(body->box, body->rounding, n);
    InnerSimplex inner = {0};
    Simplex *simplex = region_search(&body->region, (Planes){0}, &walls, error);
    const bool ok = simplex && (simplex_is_empty(simplex) ||
                                simplex_find_inner(simplex, n, &allowance, &inner, error));
    body->rank = inner.edges.count;
    simplex_free(simplex);
    RELEASE(&inner.corners);
    return ok;
}

bool body_survey(Body *body, Error *error) {
    const int n = body->region.dimension;
    if (body->is_surveyed)
        return true;
    Doubles ends = {0};
    Simplex *simplex = simplex_create(&body->region, error);
    bool ok = simplex && simplex_find_box(simplex, n, body->box, &ends, error);
    const bool is_empty = !ok || simplex_is_empty(simplex);
    simplex_free(simplex);
    const Cloud points = {ends.items, 2 * (size_t)n, n, n};
    body->is_unbounded = !is_empty && !box_is_finite(body->box, n);
    if (is_empty)
        memset(body->box, 0, sizeof body->box);
    else if (body->is_unbounded)
        box_around(points, body->box);
    body->ball = box_ball(body->box, n);
    body->rank = -1;
    body->is_surveyed = ok && (is_empty || find_rank(body, points, error));
    RELEASE(&ends);
    return body->is_surveyed;
}

bool body_of_points(Body *body, const Lattice *points) {
    vector_copy(body->rounding, points->rounding, points->dimension);
    return region_of_points(&body->region, lattice_cloud(points));
}

static bool add_halfspaces(Region *region, const Halfspaces *halfspaces, Span openings) {
    for (uint32_t i = 0; i < halfspaces->facets.count; i++) {
        const Form *facet = &halfspaces->facets.items[i];
        /* An opening keeps its number, as a row that holds everywhere. */
        if (span_find(openings, i) < openings.count)
            TRY(region_add_inequality(region, (Vector){0}, 1));
        else
            TRY(region_add_inequality(region, facet->slope, -facet->offset));
    }
    for (size_t i = 0; i < halfspaces->equations.count; i++) {
        const Form *equation = &halfspaces->equations.items[i];
        TRY(region_add_equation(region, equation->slope, -equation->offset));
    }
    return true;
}

static bool take_facets(Body *body, const Lattice *lattice) {
    body->region.dimension = lattice->dimension;
    vector_copy(body->rounding, lattice->rounding, lattice->dimension);
    Halfspaces halfspaces = {0};
    const bool ok = halfspaces_find(&halfspaces, lattice) &&
                    add_halfspaces(&body->region, &halfspaces, SPAN(lattice->traits.openings));
    halfspaces_free(&halfspaces);
    return ok;
}

bool body_of_lattice(Body *body, const Lattice *lattice, bool by_facets) {
    const int rank = lattice_rank(lattice);
    if (rank < 0) {
        body->region.dimension = lattice->dimension;
        return region_add_inequality(&body->region, (Vector){0}, -1);
    }
    if (lattice->traits.is_clipped)
        return take_facets(body, lattice);
    body->numbers_facets = by_facets || lattice_count(lattice, rank - 1) <= lattice->vertex_count;
    TRY(body->numbers_facets ? take_facets(body, lattice) : body_of_points(body, lattice));
    body->is_surveyed = body->knows_center = true;
    body->rank = rank;
    cloud_bounds(lattice_cloud(lattice), body->box);
    body->ball = cloud_ball(lattice_cloud(lattice));
    body->vertex_count = (double)lattice->vertex_count;
    body->edge_count = (double)lattice_count(lattice, 1);
    body->mean_edge = edge_lengths(lattice).mean;
    return true;
}

/* The least and the most by which a map multiplies a length, if it keeps the axes at right angles.
 * Otherwise the least is 0. */
static Interval find_gains(const Affine *map) {
    Vector columns[MAX_DIMENSION];
    Interval gains = EMPTY_INTERVAL;
    for (int axis = 0; axis < map->inputs; axis++) {
        for (int i = 0; i < map->outputs; i++)
            columns[axis][i] = map->rows[i].slope[axis];
        interval_include(&gains, vector_normalize(columns[axis], map->outputs));
        for (int other = 0; other < axis; other++)
            if (fabs(vector_dot(columns[axis], columns[other], map->outputs)) > 1e-12)
                gains.low = 0;
    }
    return gains;
}

static void map_extent(Body *image, const Body *body, const Affine *map, double most) {
    affine_apply(map, body->ball.center, image->ball.center);
    for (int i = 0; i < map->outputs; i++) {
        const Interval range = form_range_over_box(&map->rows[i], body->box, map->inputs);
        image->box[i] =
            (Interval){fmax(range.low, image->ball.center[i] - most * body->ball.radius),
                       fmin(range.high, image->ball.center[i] + most * body->ball.radius)};
    }
    const Ball around_box = box_ball(image->box, map->outputs);
    image->ball.radius = fmin(
        most * body->ball.radius,
        around_box.radius + vector_distance(around_box.center, image->ball.center, map->outputs));
}

bool body_map(Body *image, const Body *body, const Affine *map) {
    const Interval gains = find_gains(map);
    TRY(region_map(&image->region, &body->region, map));
    if (gains.low > 0 && body->is_surveyed && !body->is_unbounded) {
        TRY(copy_facts(image, body));
        map_extent(image, body, map, gains.high);
    }
    affine_carry_rounding(map, body->rounding, image->rounding);
    image->numbers_facets = body->numbers_facets && region_is_plain(&image->region);
    const bool is_similar = gains.low > (1 - 1e-12) * gains.high;
    image->is_uniform &= is_similar;
    image->mean_edge *= is_similar ? gains.high : 0;
    for (int rank = 0; rank <= body->rank && image->is_uniform; rank++)
        affine_apply(map, body->first_centers[rank], image->first_centers[rank]);
    for (size_t i = 0; i < image->kinds.count; i++)
        image->kinds.items[i].radius *= gains.high;
    return true;
}

/* Adds the facets of `own`, each times the whole of `other`. */
static bool add_kinds(Body *product, const Body *own, const Body *other) {
    for (size_t i = 0; i < own->kind_of.count; i++)
        TRY(PUSH(&product->kind_of, (uint32_t)product->kinds.count + own->kind_of.items[i]));
    for (size_t i = 0; i < own->kinds.count; i++) {
        const FacetKind kind = own->kinds.items[i];
        TRY(PUSH(&product->kinds, (FacetKind){kind.members, kind.vertex_count * other->vertex_count,
                                              kind.facet_count + (double)body_count_rows(other),
                                              hypot(kind.radius, other->ball.radius)}));
    }
    return true;
}

static void place_factor(Body *product, const Body *factor, int start) {
    const int n = factor->region.dimension;
    vector_copy(product->ball.center + start, factor->ball.center, n);
    vector_copy(product->rounding + start, factor->rounding, n);
    memcpy(product->box + start, factor->box, (size_t)n * sizeof(Interval));
}

bool body_multiply(Body *product, const Body *a, const Body *b) {
    TRY(region_multiply(&product->region, &a->region, &b->region));
    place_factor(product, a, 0);
    place_factor(product, b, a->region.dimension);
    product->numbers_facets = a->numbers_facets && b->numbers_facets;
    if (!a->is_surveyed || !b->is_surveyed || a->is_unbounded || b->is_unbounded || a->rank < 0 ||
        b->rank < 0)
        return true;
    product->is_surveyed = true;
    product->rank = a->rank + b->rank;
    product->ball.radius = hypot(a->ball.radius, b->ball.radius);
    product->knows_center = a->knows_center && b->knows_center;
    product->vertex_count = a->vertex_count * b->vertex_count;
    const double from_a = a->edge_count * b->vertex_count, from_b = b->edge_count * a->vertex_count;
    product->edge_count = from_a + from_b;
    if (a->mean_edge > 0 && b->mean_edge > 0 && product->edge_count > 0)
        product->mean_edge = (from_a * a->mean_edge + from_b * b->mean_edge) / product->edge_count;
    product->is_uniform = a->is_uniform && b->is_uniform;
    for (int rank = 0; rank <= product->rank && product->is_uniform; rank++) {
        const int in_b = MIN(rank, b->rank);
        vector_copy(product->first_centers[rank], a->first_centers[rank - in_b],
                    a->region.dimension);
        vector_copy(product->first_centers[rank] + a->region.dimension, b->first_centers[in_b],
                    b->region.dimension);
    }
    return !product->is_uniform || (add_kinds(product, a, b) && add_kinds(product, b, a));
}
