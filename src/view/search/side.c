#include "view/search/side.h"

#include "geometry/spread.h"
#include "view/lens.h"
#include "view/search/descent.h"

/* The steps of judging that a search may take, which is about a millisecond. */
static const double WORK = 9e5;
/* A view with fewer faults than this is left as it is. A shape with posts is known by its usual
 * view, so it may have more. */
static const double FEW_FAULTS = 0.25, FEW_FOR_POSTS = 1.2;
/* A face is well seen if the cosine of its angle to the line of sight is this or more. */
static const double WELL_SEEN = 0.2;
/* From this far off an axis its symmetry still reads, and what lies along it is parted. */
static const double SLIGHT_TILT = 5 * M_PI / 180;

/* With more than these, nothing but its symmetry keeps a picture from being a tangle. */
enum { MANY_VERTICES = 40 };

typedef struct {
    const SideRequest *request;
    Spread spread; /* of the largest skeleton */
    double home[3], loyalty;
    double few_faults;
    double worth_moving; /* another side is taken if it has less than this share of the faults */
    double cap; /* the height of the part of the unit sphere round `home` that is searched */
} SideJudge;

static double shortfall(double value, double wanted) {
    return value < wanted ? 1 - fmax(value, 0) / wanted : 0;
}

static double faults_of_faces(const Skeleton *skeleton, const SideRequest *request,
                              const double *direction) {
    double slivers = 0, best[3] = {0};
    for (const FacePlane *face = skeleton->faces; face < skeleton->faces + skeleton->face_count;
         face++) {
        double sight[3];
        for (int k = 0; k < 3; k++)
            sight[k] = direction[k] * request->distance - face->center[k];
        double cosine = vector_dot(sight, face->normal, 3) / vector_length(sight, 3);
        if (cosine > -0.02 || request->shows_lines || request->is_smooth)
            slivers += pow(shortfall(fabs(cosine), WELL_SEEN), 2);
        for (int k = 0; k < 3; k++)
            if (cosine > best[k])
                SWAP(double, cosine, best[k]);
    }
    if (skeleton->face_count < 4)
        return 0;
    /* A smooth surface has a cusp or a crease wherever it turns edge-on. */
    if (request->is_smooth)
        return 25 * fmax(slivers / skeleton->face_count - 0.02, 0);
    /* Two faces of a tetrahedron are enough where all its edges are drawn. They must also do in a
     * sweep, whose other end may be a tetrahedron the other way round. */
    const bool two_will_do = request->shows_lines || request->count > 1;
    const double least = two_will_do && skeleton->face_count == 4 ? best[1] / 1.7 : best[2];
    /* Seen square on, a solid looks like a flat diagram. */
    const double flatness = shortfall(1 - best[0], 0.03);
    return 3 * shortfall(least, WELL_SEEN) + 2 * flatness +
           2 * slivers / fmax(skeleton->face_count / 10.0, 1);
}

/* An arc is straight from anywhere in its plane. */
static double faults_of_arcs(const Skeleton *skeleton, const double *direction) {
    const Cloud points = skeleton_cloud(skeleton);
    double faults = 0;
    for (int i = 0; i < skeleton->edge_count; i++) {
        double ends[2][3], normal[3];
        for (int k = 0; k < 2; k++) {
            vector_copy(ends[k], cloud_point(points, (size_t)skeleton->edges[i][k]), 3);
            vector_add_scaled(ends[k], skeleton->ball.center, 1 / skeleton->ball.radius, 3);
        }
        vector_cross(normal, ends[0], ends[1]);
        const double area = vector_normalize(normal, 3);
        faults += area * shortfall(fabs(vector_dot(normal, direction, 3)), 0.2);
    }
    return 2 * faults;
}

/* A flat shape is not to be seen from its side, nor a long one from its end. */
static double faults_of_outline(const Spread *spread, const double *direction) {
    const double *sizes = spread->deviations;
    double squared = 0;
    for (int k = 0; k < 3; k++)
        squared += pow(vector_dot(direction, spread->axes.rows[k], 3) * sizes[(k + 1) % 3] *
                           sizes[(k + 2) % 3],
                       2);
    return sizes[1] > 0 ? 5 * shortfall(sqrt(squared) / (sizes[0] * sizes[1]), 0.68) : 0;
}

static double faults_of_skeleton(const Skeleton *skeleton, const SideRequest *request,
                                 const double *direction) {
    double faults = faults_of_faces(skeleton, request, direction);
    if (request->has_arcs)
        faults += faults_of_arcs(skeleton, direction);
    if (!request->shows_lines)
        return faults;
    double axes[3][3], seen[MOST_POINTS][2];
    lens_axes(direction, UP_Y, axes);
    for (int i = 0; i < skeleton->point_count; i++) {
        const double *point = skeleton->points + (ptrdiff_t)3 * i;
        const double enlargement = 1 / (1 - vector_dot(point, direction, 3) / request->distance);
        for (int k = 0; k < 2; k++)
            seen[i][k] = vector_dot(point, axes[k], 3) * enlargement;
    }
    const Cloud flat = {seen[0], (size_t)skeleton->point_count, 2, 2};
    faults += faults_of_short_edges(skeleton, flat);
    if (request->is_smooth)
        return faults;
    return faults + faults_of_narrow_corners(skeleton, flat) +
           faults_of_close_vertices(skeleton, flat) + faults_of_vertices_on_edges(skeleton, flat);
}

/* Things look most natural from a little above. `way` may have any length. */
static double judge_side(void *context, const double *way) {
    const SideJudge *judge = context;
    const SideRequest *request = judge->request;
    double direction[3];
    vector_copy(direction, way, 3);
    vector_normalize(direction, 3);
    double cost = faults_of_outline(&judge->spread, direction) +
                  judge->loyalty * vector_distance(direction, judge->home, 3) / M_SQRT2;
    if (vector_dot(direction, judge->home, 3) < 1 - judge->cap)
        return INFINITY;
    const double height = direction[request->up == UP_Z ? 2 : 1],
                 home_height = judge->home[request->up == UP_Z ? 2 : 1];
    const double lowest = fmin(request->has_axes ? 0.25 : 0.1, home_height);
    cost += (request->has_axes ? 40 : 1) * fmax(lowest - height, 0) +
            4 * fmax(height - fmax(0.85, home_height), 0);
    for (int i = 0; i < request->count; i++)
        cost += faults_of_skeleton(&request->skeletons[i], request, direction) / request->count;
    return cost;
}

/* False if there is none of that order. Generated shapes have a mirror across x, so an axis that
 * lies in it shows them upright. */
static bool choose_axis(const SideRequest *request, int order, double *axis) {
    double best = -INFINITY;
    for (int i = 0; i < 2 * request->symmetry.count; i++) {
        const SymmetryAxis *known = &request->symmetry.axes[i / 2];
        double candidate[3];
        vector_copy(candidate, known->direction, 3);
        vector_scale(candidate, i % 2 ? -1 : 1, 3);
        const double merit = vector_dot(candidate, request->usual, 3) + (fabs(candidate[0]) < 1e-3);
        if (known->order == order && merit > best + CLEARLY_BETTER) {
            best = merit;
            vector_copy(axis, candidate, 3);
        }
    }
    return best > -INFINITY;
}

/* The place of that number on a spiral that covers evenly the cap of that height round `pole`. */
static void find_on_spiral(const double *pole, double cap, int index, int count,
                           double *direction) {
    const double height = 1 - cap * (index + 0.5) / count, angle = index * M_PI * (3 - sqrt(5));
    double axes[3][3];
    lens_axes(pole, UP_Y, axes);
    for (int k = 0; k < 3; k++)
        direction[k] = height * pole[k] + sqrt(1 - height * height) *
                                              (cos(angle) * axes[0][k] + sin(angle) * axes[1][k]);
}

/* Returns the cost of the direction that it finds near the judge's home. */
static double search_near_home(SideJudge *judge, int trials, double direction[3]) {
    vector_copy(direction, judge->home, 3);
    const double at_home = judge_side(judge, direction);
    if (at_home < judge->few_faults)
        return at_home;
    double best = at_home;
    const int spiral = 3 * trials / 4;
    for (int i = 0; i < spiral; i++) {
        double candidate[3];
        find_on_spiral(judge->home, judge->cap, i, spiral, candidate);
        const double cost = judge_side(judge, candidate);
        if (cost < best - CLEARLY_BETTER) {
            best = cost;
            vector_copy(direction, candidate, 3);
        }
    }
    best = search_descend(
        &(Search){judge_side, judge, 3, sqrt(judge->cap / spiral), trials - spiral}, direction);
    vector_normalize(direction, 3);
    if (best < judge->worth_moving * at_home)
        return best;
    vector_copy(direction, judge->home, 3);
    return at_home;
}

/* The cost is infinite if there is no such axis, or if the shape is seen end on from it. */
static double search_near_axis(SideJudge *judge, int order, int trials, double direction[3]) {
    const SideRequest *request = judge->request;
    if (!choose_axis(request, order, judge->home) ||
        faults_of_outline(&judge->spread, judge->home) > 0)
        return INFINITY;
    /* A few large arcs or struts lie in the mirrors, and need more of a tilt to be parted. */
    double freedom = request->skeletons->point_count <= MANY_VERTICES ? 2 : 1;
    if (request->has_arcs && order == 3)
        freedom = 4;
    judge->loyalty = 12 / freedom;
    judge->cap = 1 - cos(freedom * SLIGHT_TILT);
    return search_near_home(judge, trials, direction);
}

/* Whether it has posts, as a box or a prism does, which look wrong if they lean. */
static bool stands_upright(const Skeleton *skeleton, Up up) {
    const Cloud points = skeleton_cloud(skeleton);
    const int axis = up == UP_Z ? 2 : 1;
    int posts = 0;
    for (int i = 0; i < skeleton->edge_count; i++)
        posts += fabs(cloud_point(points, (size_t)skeleton->edges[i][0])[axis] -
                      cloud_point(points, (size_t)skeleton->edges[i][1])[axis]) >
                 0.9999 * skeleton->lengths[i];
    return 5 * posts >= skeleton->edge_count;
}

void side_choose(const SideRequest *request, double direction[3]) {
    enum { FEW_VERTICES = 16 };
    /* What it is worth to show a symmetry, as a share of the faults. */
    static const double DISCOUNT = 0.65;
    SideJudge judge = {.request = request, .few_faults = FEW_FAULTS, .worth_moving = 0.8};
    const Skeleton *largest = request->skeletons;
    double work = 0;
    for (const Skeleton *own = largest; own < request->skeletons + request->count; own++) {
        work += 20 * own->face_count + (request->shows_lines ? skeleton_work(own) : 100);
        largest = own->ball.radius > largest->ball.radius ? own : largest;
    }
    cloud_spread(skeleton_cloud(largest), &judge.spread);
    const int trials = (int)CLAMP(WORK / work, 30, 360), highest = request->symmetry.order;
    if (largest->point_count > MANY_VERTICES &&
        isfinite(search_near_axis(&judge, highest, trials / 2, direction)))
        return;
    vector_copy(judge.home, request->usual, 3);
    judge.loyalty = request->loyalty;
    if (stands_upright(largest, request->up)) {
        judge.loyalty *= 8;
        judge.few_faults = FEW_FOR_POSTS;
        judge.worth_moving = 0.5;
    }
    judge.cap = request->has_axes ? 0.12 : 2;
    double best = search_near_home(&judge, trials, direction);
    for (int order = highest; order >= 3 && largest->point_count > FEW_VERTICES; order--) {
        double candidate[3] = {0};
        const double cost = (1 - DISCOUNT) * search_near_axis(&judge, order, trials / 3, candidate);
        if (cost < best - CLEARLY_BETTER) {
            best = cost;
            vector_copy(direction, candidate, 3);
        }
    }
}
