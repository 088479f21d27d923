#include "view/schlegel.h"

#include "geometry/measure.h"
#include "geometry/spread.h"
#include "view/search/descent.h"

/* The polytope in the camera's space. All zeros is empty. */
typedef struct {
    Lattice placed;
    Doubles planes; /* as lattice_facet_planes gives them */
} Polytope;

static bool polytope_place(Polytope *polytope, const Section *section) {
    Indices facets = {0};
    bool ok = RESIZE(&facets, lattice_count(section->lattice, section->placement.outputs - 1));
    for (uint32_t i = 0; ok && i < facets.count; i++)
        facets.items[i] = i;
    ok = ok && lattice_transform(&polytope->placed, section->lattice, &section->placement) &&
         lattice_facet_planes(&polytope->placed, SPAN(facets), &polytope->planes);
    RELEASE(&facets);
    return ok;
}

static void polytope_free(Polytope *polytope) {
    lattice_free(&polytope->placed);
    RELEASE(&polytope->planes);
}

static size_t find_facing_facet(const Doubles *planes, int n, const double *direction) {
    const size_t stride = 2 * (size_t)n;
    const double *normals = planes->items + n;
    size_t best = 0;
    for (size_t i = 0; i < planes->count / stride; i++)
        if (vector_dot(normals + i * stride, direction, n) >
            vector_dot(normals + best * stride, direction, n) + 1e-6)
            best = i;
    return best;
}

/* The eye stands low enough to be behind the planes of all the other facets. */
static bool stand_over_facet(const Doubles *planes, int n, double size, size_t facet,
                             Camera *camera, Error *error) {
    const double *best = planes->items + facet * 2 * (size_t)n,
                 *end = planes->items + planes->count;
    double height = 0.8 * size;
    for (const double *plane = planes->items; plane < end; plane += (ptrdiff_t)2 * n) {
        Vector offset;
        vector_subtract(offset, plane, best, n);
        const double room = vector_dot(offset, plane + n, n),
                     approach = vector_dot(best + n, plane + n, n);
        if (plane != best && room <= 1e-9 * size)
            return FAIL_VIEW(error, FAULT_PROJECTION,
                             "a Schlegel diagram needs a convex polytope; try stereo");
        if (plane != best && approach > 0)
            height = fmin(height, 0.65 * room / approach);
    }
    vector_copy(camera->target, best, n);
    vector_copy(camera->eye, best, n);
    vector_add_scaled(camera->eye, best + n, height, n);
    return true;
}

/* How much a facet counts, by how much farther from the direction it faces than the best does. */
static double facet_weight(const double *normal, const double *direction, int n, double least_angle,
                           double window) {
    const double angle = acos(CLAMP(vector_dot(normal, direction, n), -1, 1)),
                 share = fmax(1 - (angle - least_angle) / window, 0);
    return share * share * (3 - 2 * share);
}

/* In a film the eye passes from one facet to the next. Between them it takes the mean of its places
 * over each, and rises until it is as far above the polytope as it would be there. */
static bool stand_between_facets(const Doubles *planes, int n, double size, const double *direction,
                                 Camera *camera, Error *error) {
    const size_t stride = 2 * (size_t)n, count = planes->count / stride;
    const double *best = planes->items + find_facing_facet(planes, n, direction) * stride + n;
    const double least_angle = acos(CLAMP(vector_dot(best, direction, n), -1, 1)),
                 window = pow(8.0 / (double)MAX(count, 8), 1.0 / (n - 1));
    Camera over = *camera;
    double total = 0, height = 0, rise = INFINITY;
    for (size_t facet = 0; facet < count; facet++) {
        const double weight =
            facet_weight(planes->items + facet * stride + n, direction, n, least_angle, window);
        if (weight == 0)
            continue;
        TRY(stand_over_facet(planes, n, size, facet, &over, error));
        total += weight;
        vector_mix(camera->eye, camera->eye, over.eye, weight / total, n);
        vector_mix(camera->target, camera->target, over.target, weight / total, n);
        height = mix_numbers(height, vector_distance(over.eye, over.target, n), weight / total);
    }
    Vector up, offset;
    vector_subtract(up, camera->eye, camera->target, n);
    vector_normalize(up, n);
    for (const double *plane = planes->items; plane < planes->items + planes->count;
         plane += stride) {
        vector_subtract(offset, camera->eye, plane, n);
        if (vector_dot(up, plane + n, n) > 1e-9)
            rise = fmin(rise,
                        (height - vector_dot(offset, plane + n, n)) / vector_dot(up, plane + n, n));
    }
    vector_add_scaled(camera->eye, up, rise, n);
    vector_add_scaled(camera->target, up, rise, n);
    return true;
}

bool schlegel_place(Camera *camera, const View *view, const Section *section, double size,
                    Error *error) {
    const int n = section->placement.outputs;
    const size_t count = lattice_count(section->lattice, n - 1);
    /* A section that has shrunk to nothing is seen from the usual place. */
    if (count <= (size_t)n && section->cut_count)
        return true;
    if (count <= (size_t)n)
        return FAIL_VIEW(error, FAULT_PROJECTION,
                         "a Schlegel diagram needs a polytope that fills its space");
    Vector direction;
    vector_subtract(direction, camera->eye, camera->target, n);
    vector_normalize(direction, n);
    Polytope polytope = {0};
    bool ok = polytope_place(&polytope, section);
    size_t facet = ok ? find_facing_facet(&polytope.planes, n, direction) : 0;
    for (uint32_t i = 0; i < count && view->front_facet != NO_INDEX; i++)
        if (section_origin(section, n - 1, i) == view->front_facet)
            facet = i;
    if (view->moves && view->front_facet == NO_INDEX)
        ok = ok && stand_between_facets(&polytope.planes, n, size, direction, camera, error);
    else
        ok = ok && stand_over_facet(&polytope.planes, n, size, facet, camera, error);
    polytope_free(&polytope);
    return ok;
}

enum { MOST_REMEDIED_VERTICES = 200 };

typedef struct {
    Polytope polytope;
    int dimension;
    size_t facet;
    Indices outer; /* that facet's vertices */
    Affine flat;   /* lays its plane on the first axes, with its normal last */
    Vector center; /* of the polytope */
    double size;
    Doubles places, outer_places; /* of the vertices in the diagram */
    Remedy *remedy;
} Mender;

static const double *plane_of(const Mender *mender, size_t facet) {
    return mender->polytope.planes.items + facet * 2 * (size_t)mender->dimension;
}

/* The vertices as the remedy's eye sees them, before its map. */
static Cloud project_vertices(Mender *mender) {
    const Lattice *placed = &mender->polytope.placed;
    const int n = mender->dimension;
    const double height = vector_distance(mender->remedy->eye, mender->remedy->target, n);
    for (size_t i = 0; i < placed->vertex_count; i++) {
        Vector offset, place;
        vector_subtract(offset, lattice_vertex(placed, i), mender->remedy->target, n);
        affine_apply_linear(&mender->flat, offset, place);
        vector_scale(place, height / (height - place[n - 1]), n - 1);
        vector_copy(mender->places.items + i * (size_t)(n - 1), place, n - 1);
    }
    return (Cloud){mender->places.items, placed->vertex_count, n - 1, n - 1};
}

static void find_outer_spread(Mender *mender, Cloud places, Spread *spread) {
    const int n = places.dimension;
    for (size_t i = 0; i < mender->outer.count; i++)
        vector_copy(mender->outer_places.items + i * (size_t)n,
                    cloud_point(places, mender->outer.items[i]), n);
    cloud_spread((Cloud){mender->outer_places.items, mender->outer.count, n, n}, spread);
}

/* The unknowns are the eye's height as a share of what it may be, where over the facet it stands,
 * and the tilt. The last two are given as a weight for each of the facet's first vertices. */
static void place_eye(Mender *mender, const double *unknowns) {
    const int n = mender->dimension;
    Remedy *remedy = mender->remedy;
    Vector base = {0}, outward, offset;
    double total = 0;
    for (size_t i = 0; i < mender->outer.count; i++) {
        const double weight = i < (size_t)n ? exp(CLAMP(unknowns[1 + i], -4, 4)) : 1;
        total += weight;
        vector_mix(base, base, lattice_vertex(&mender->polytope.placed, mender->outer.items[i]),
                   weight / total, n);
    }
    vector_subtract(outward, base, mender->center, n);
    double reach = 3;
    for (size_t i = 0; i < mender->polytope.planes.count / (2 * (size_t)n); i++) {
        const double *plane = plane_of(mender, i), approach = vector_dot(outward, plane + n, n);
        vector_subtract(offset, plane, base, n);
        if (i != mender->facet && approach > 0)
            reach = fmin(reach, vector_dot(offset, plane + n, n) / approach);
    }
    vector_scale(outward, reach * (0.55 + 0.4 * tanh(unknowns[0])), n);
    const double *normal = plane_of(mender, mender->facet) + n;
    vector_copy(remedy->eye, base, n);
    vector_add_scaled(remedy->eye, outward, 1, n);
    vector_copy(remedy->target, remedy->eye, n);
    vector_add_scaled(remedy->target, normal, -vector_dot(outward, normal, n), n);
}

/* The function that measures along one of a spread's axes, in its deviations. */
static Form measure_along(const Spread *spread, int axis) {
    const int n = spread->axes.dimension;
    Form form = {0};
    vector_add_scaled(form.slope, spread->axes.rows[axis], 1 / spread->deviations[axis], n);
    form.offset = -vector_dot(form.slope, spread->center, n);
    return form;
}

/* Fills in the remedy's map and applies it. False if it would take the facet through infinity. */
static bool round_diagram(Mender *mender, Cloud places, const double *tilts) {
    const int n = places.dimension;
    Remedy *remedy = mender->remedy;
    Spread before, after;
    find_outer_spread(mender, places, &before);
    Affine first = {.inputs = n, .outputs = n};
    remedy->tilt = (Form){.offset = 1};
    for (int k = 0; k < n; k++) {
        first.rows[k] = measure_along(&before, k);
        form_add_scaled(&remedy->tilt, &first.rows[k], 0.3 * tilts[k], n);
    }
    for (size_t i = 0; i < places.count; i++) {
        double *place = mender->places.items + i * (size_t)n;
        const double weight = form_value(&remedy->tilt, place, n);
        TRY(weight > 0.02);
        Vector image;
        affine_apply(&first, place, image);
        vector_scale(image, 1 / weight, n);
        vector_copy(place, image, n);
    }
    find_outer_spread(mender, places, &after);
    Affine second = {.inputs = n, .outputs = n};
    remedy->rounding = second;
    for (int k = 0; k < n; k++) {
        second.rows[k] = measure_along(&after, k);
        form_scale(&second.rows[k], 1 / sqrt(n), n);
        remedy->rounding.rows[k] = affine_along(&first, second.rows[k].slope);
        form_add_scaled(&remedy->rounding.rows[k], &remedy->tilt, second.rows[k].offset, n);
        form_scale(&remedy->rounding.rows[k], mender->size, n);
    }
    for (size_t i = 0; i < places.count; i++) {
        Vector image;
        affine_apply(&second, cloud_point(places, i), image);
        vector_copy(mender->places.items + i * (size_t)n, image, n);
    }
    return true;
}

static double distance_to_edge(const double *point, const double *from, const double *to, int n) {
    Vector way, offset;
    vector_subtract(way, to, from, n);
    vector_subtract(offset, point, from, n);
    const double share = vector_dot(offset, way, n) / (vector_dot(way, way, n) + 1e-30);
    vector_add_scaled(offset, way, -CLAMP(share, 0, 1), n);
    return vector_length(offset, n);
}

/* It grows as vertices come near to one another, or to edges that are not their own. */
static double find_crowding(const Lattice *lattice, Cloud places) {
    double sum = 0;
    for (uint32_t vertex = 0; vertex < places.count; vertex++) {
        const double *place = cloud_point(places, vertex);
        for (size_t other = 0; other < vertex; other++)
            sum +=
                20 / (pow(vector_distance(place, cloud_point(places, other), places.dimension), 2) +
                      1e-12);
        for (size_t edge = 0; edge < lattice_count(lattice, 1); edge++) {
            const uint32_t *ends = lattice_facets(lattice, 1, edge).items;
            if (ends[0] != vertex && ends[1] != vertex)
                sum += 1 / (pow(distance_to_edge(place, cloud_point(places, ends[0]),
                                                 cloud_point(places, ends[1]), places.dimension),
                                2) +
                            1e-12);
        }
    }
    return log(1 + sum);
}

static double judge_remedy(void *context, const double *unknowns) {
    Mender *mender = context;
    place_eye(mender, unknowns);
    const Cloud places = project_vertices(mender);
    if (!round_diagram(mender, places, unknowns + 1 + mender->dimension))
        return INFINITY;
    return find_crowding(&mender->polytope.placed, places);
}

/* A uniform polytope never does, since the plain diagram keeps its symmetry. */
static bool needs_remedy(Mender *mender) {
    const Lattice *placed = &mender->polytope.placed;
    const EdgeLengths edges = edge_lengths(placed);
    if (edges.longest < 1.01 * edges.shortest)
        return false;
    const Cloud places = project_vertices(mender);
    Spread spread;
    find_outer_spread(mender, places, &spread);
    const double room = 0.3 * spread.deviations[0] / (double)places.count;
    for (size_t a = 0; a < places.count; a++)
        for (size_t b = 0; b < a; b++)
            if (vector_distance(cloud_point(places, a), cloud_point(places, b), places.dimension) <
                room)
                return true;
    return spread.deviations[places.dimension - 1] < 0.25 * spread.deviations[0];
}

static bool find_remedy(Mender *mender, const Camera *camera) {
    const Lattice *placed = &mender->polytope.placed;
    const int n = mender->dimension;
    Vector normal;
    vector_subtract(normal, camera->eye, camera->target, n);
    vector_normalize(normal, n);
    for (size_t i = 0; i < lattice_count(placed, n - 1); i++)
        if (vector_distance(plane_of(mender, i), camera->target, n) == 0)
            mender->facet = i;
    affine_identity(&mender->flat, n);
    affine_turn_onto_last(&mender->flat, normal);
    vector_copy(mender->center, cloud_ball(lattice_cloud(placed)).center, n);
    vector_copy(mender->remedy->eye, camera->eye, n);
    vector_copy(mender->remedy->target, camera->target, n);
    Descent descent = {0};
    const bool ok = lattice_descend(placed, n - 1, (uint32_t)mender->facet, 0, &descent) &&
                    COPY(&mender->outer, &descent.found);
    descent_free(&descent);
    TRY(ok && RESIZE(&mender->places, placed->coordinates.count) &&
        RESIZE(&mender->outer_places, placed->coordinates.count));
    if (!needs_remedy(mender))
        return true;
    double unknowns[MOST_UNKNOWNS] = {0};
    const double work = (double)(placed->vertex_count * lattice_count(placed, 1)) + 100 * n;
    search_descend(&(Search){judge_remedy, mender, 2 * n, 0.8, (int)(3e5 / work)}, unknowns);
    mender->remedy->exists = isfinite(judge_remedy(mender, unknowns));
    return true;
}

bool schlegel_find_remedy(Remedy *remedy, const Camera *camera, const Section *section,
                          double size) {
    const int n = section->placement.outputs;
    remedy->exists = false;
    if (lattice_count(section->lattice, n - 1) <= (size_t)n ||
        section->lattice->vertex_count > MOST_REMEDIED_VERTICES)
        return true;
    Mender mender = {.dimension = n, .size = size, .remedy = remedy};
    const bool ok = polytope_place(&mender.polytope, section) && find_remedy(&mender, camera);
    polytope_free(&mender.polytope);
    RELEASE(&mender.outer);
    RELEASE(&mender.places);
    RELEASE(&mender.outer_places);
    return ok;
}
