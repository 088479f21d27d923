#include "view/search/skeleton.h"

/* Beyond these, some vertices and edges fall on one another from any side. */
enum { MOST_PARTED_POINTS = 130, MOST_PARTED_PAIRS = 4000 };

static int add_point(Skeleton *skeleton, Cloud points, size_t index) {
    double *point = skeleton->points + (ptrdiff_t)skeleton->point_count * points.dimension;
    vector_subtract(point, cloud_point(points, index), skeleton->ball.center, points.dimension);
    vector_scale(point, 1 / skeleton->ball.radius, points.dimension);
    return skeleton->point_count++;
}

static double length_of(Cloud points, Span ends, size_t edge) {
    return vector_distance(cloud_point(points, ends.items[2 * edge]),
                           cloud_point(points, ends.items[2 * edge + 1]), points.dimension);
}

static void add_edge(Skeleton *skeleton, int from, int to) {
    const Cloud own = skeleton_cloud(skeleton);
    const double length = vector_distance(cloud_point(own, (size_t)from),
                                          cloud_point(own, (size_t)to), own.dimension);
    skeleton->edges[skeleton->edge_count][0] = from;
    skeleton->edges[skeleton->edge_count][1] = to;
    skeleton->lengths[skeleton->edge_count] = length;
    skeleton->edge_count += length > 1e-9;
}

static void take_edge(Skeleton *skeleton, Cloud points, Span ends, size_t edge) {
    const int from = add_point(skeleton, points, ends.items[2 * edge]);
    add_edge(skeleton, from, add_point(skeleton, points, ends.items[2 * edge + 1]));
}

/* A few edges that are much longer than the rest are most of what is seen, so all are taken. */
static void take_sample(Skeleton *skeleton, Cloud points, Span ends) {
    enum { MOST_LONG_ONES = 64, MOST_SCANNED = 20000 };
    const size_t count = ends.count / 2;
    size_t long_ones[MOST_LONG_ONES + 1], found = 0;
    for (size_t edge = 0; edge < count && count <= MOST_SCANNED && found <= MOST_LONG_ONES; edge++)
        if (length_of(points, ends, edge) > 0.6 * skeleton->ball.radius)
            long_ones[found++] = edge;
    for (size_t i = 0; i < found && found <= MOST_LONG_ONES; i++)
        take_edge(skeleton, points, ends, long_ones[i]);
    for (size_t i = 0; skeleton->point_count < MOST_POINTS && count; i++)
        take_edge(skeleton, points, ends, (size_t)(generic_fraction(i) * (double)count));
    for (size_t i = 0; skeleton->point_count < MOST_POINTS; i++)
        add_point(skeleton, points, (size_t)(generic_fraction(i) * (double)points.count));
}

static double find_sine(Cloud points, const Corner *corner) {
    Vector sides[2];
    const int n = points.dimension;
    for (int k = 0; k < 2; k++)
        vector_subtract(sides[k], cloud_point(points, (size_t)corner->ends[k]),
                        cloud_point(points, (size_t)corner->apex), n);
    const double dot = vector_dot(sides[0], sides[1], n),
                 squares = vector_dot(sides[0], sides[0], n) * vector_dot(sides[1], sides[1], n);
    return sqrt(fmax(1 - dot * dot / (squares + 1e-30), 0));
}

/* Those of the first vertices, as far as there is room. */
static void find_corners(Skeleton *skeleton) {
    for (int apex = 0; apex < skeleton->point_count; apex++) {
        int neighbours[MOST_EDGES], count = 0;
        for (int i = 0; i < skeleton->edge_count; i++)
            if (skeleton->edges[i][0] == apex || skeleton->edges[i][1] == apex)
                neighbours[count++] = skeleton->edges[i][0] ^ skeleton->edges[i][1] ^ apex;
        for (int a = 0; a < count; a++)
            for (int b = 0; b < a; b++) {
                if (skeleton->corner_count == MOST_CORNERS)
                    return;
                Corner corner = {apex, {neighbours[a], neighbours[b]}, 0};
                corner.sine = find_sine(skeleton_cloud(skeleton), &corner);
                if (corner.sine > 0.3)
                    skeleton->corners[skeleton->corner_count++] = corner;
            }
    }
}

void skeleton_fill(Skeleton *skeleton, Cloud points, Span ends) {
    skeleton->dimension = points.dimension;
    skeleton->point_count = skeleton->edge_count = skeleton->face_count = skeleton->corner_count =
        0;
    skeleton->ball = cloud_ball(points);
    skeleton->is_whole = points.count <= MOST_POINTS && ends.count / 2 <= MOST_EDGES;
    if (!(skeleton->ball.radius > 0))
        return;
    if (!skeleton->is_whole) {
        take_sample(skeleton, points, ends);
        return;
    }
    for (size_t i = 0; i < points.count; i++)
        add_point(skeleton, points, i);
    for (size_t i = 0; i < ends.count; i += 2)
        add_edge(skeleton, (int)ends.items[i], (int)ends.items[i + 1]);
    find_corners(skeleton);
}

static void place_vertex(const Skeleton *skeleton, const Cascade *cascade, const double *vertex,
                         double *place) {
    cascade_apply(cascade, vertex, place);
    vector_subtract(place, place, skeleton->ball.center, 3);
    vector_scale(place, 1 / skeleton->ball.radius, 3);
}

void skeleton_add_faces(Skeleton *skeleton, const Lattice *solid, const Cascade *cascade) {
    const size_t count = lattice_count(solid, 2);
    for (size_t taken = 0; taken < MIN(count, MOST_FACES) && skeleton->point_count; taken++) {
        const size_t face =
            count <= MOST_FACES ? taken : (size_t)(generic_fraction(taken) * (double)count);
        const Span edges = lattice_facets(solid, 2, face);
        FacePlane plane = {0};
        double ends[2][3];
        for (size_t i = 0; i < 2 * edges.count; i++) {
            const uint32_t vertex = lattice_facets(solid, 1, edges.items[i / 2]).items[i % 2];
            place_vertex(skeleton, cascade, lattice_vertex(solid, vertex), ends[0]);
            vector_add_scaled(plane.center, ends[0], 0.5 / (double)edges.count, 3);
        }
        for (size_t i = 0; i < edges.count; i++) {
            for (int k = 0; k < 2; k++) {
                const uint32_t vertex = lattice_facets(solid, 1, edges.items[i]).items[k];
                place_vertex(skeleton, cascade, lattice_vertex(solid, vertex), ends[k]);
                vector_subtract(ends[k], ends[k], plane.center, 3);
            }
            double area[3];
            vector_cross(area, ends[0], ends[1]);
            vector_add_scaled(plane.normal, area, vector_dot(area, plane.center, 3) < 0 ? -1 : 1,
                              3);
        }
        if (vector_normalize(plane.normal, 3) > 1e-2 / (double)count)
            skeleton->faces[skeleton->face_count++] = plane;
    }
}

static double squared_shortfall(double value, double wanted) {
    return value < wanted ? (1 - value / wanted) * (1 - value / wanted) : 0;
}

double faults_of_short_edges(const Skeleton *skeleton, Cloud seen) {
    /* A projection shortens the average edge to this share. */
    const double usual = sqrt((double)seen.dimension / skeleton->dimension);
    double sum = 0, worst = 0;
    for (int i = 0; i < skeleton->edge_count; i++) {
        const double length =
            vector_distance(cloud_point(seen, (size_t)skeleton->edges[i][0]),
                            cloud_point(seen, (size_t)skeleton->edges[i][1]), seen.dimension);
        const double fault = squared_shortfall(length / skeleton->lengths[i], 0.5 * usual);
        sum += fault;
        worst = fmax(worst, fault);
    }
    return 2 * worst + 8 * sum / MAX(skeleton->edge_count, 1);
}

double faults_of_close_vertices(const Skeleton *skeleton, Cloud seen) {
    if (!skeleton->is_whole || skeleton->point_count > MOST_PARTED_POINTS)
        return 0;
    const double room = 0.55 / sqrt(MAX(skeleton->point_count, 6));
    double sum = 0;
    for (size_t a = 0; a < seen.count; a++) {
        const double *point = cloud_point(seen, a);
        for (size_t b = 0; b < a; b++)
            if (fabs(point[0] - cloud_point(seen, b)[0]) < room)
                sum += squared_shortfall(
                    vector_distance(point, cloud_point(seen, b), seen.dimension), room);
    }
    return 2 * sum / fmax(sqrt(skeleton->point_count) / 4, 1);
}

double faults_of_narrow_corners(const Skeleton *skeleton, Cloud seen) {
    double sum = 0;
    for (const Corner *corner = skeleton->corners;
         corner < skeleton->corners + skeleton->corner_count; corner++)
        sum += squared_shortfall(find_sine(seen, corner) / corner->sine, 0.35);
    return 30 * sum / MAX(skeleton->corner_count, 24);
}

static bool can_part_vertices_from_edges(const Skeleton *skeleton) {
    return skeleton->is_whole && skeleton->point_count * skeleton->edge_count <= MOST_PARTED_PAIRS;
}

double faults_of_vertices_on_edges(const Skeleton *skeleton, Cloud seen) {
    if (!can_part_vertices_from_edges(skeleton))
        return 0;
    const double room = 0.3 / sqrt(MAX(skeleton->edge_count, 12));
    double sum = 0;
    for (int i = 0; i < skeleton->edge_count; i++) {
        const double *start = cloud_point(seen, (size_t)skeleton->edges[i][0]);
        double way[2];
        vector_subtract(way, cloud_point(seen, (size_t)skeleton->edges[i][1]), start, 2);
        const double length = vector_normalize(way, 2);
        for (size_t k = 0; k < seen.count; k++) {
            const double x = cloud_point(seen, k)[0] - start[0],
                         y = cloud_point(seen, k)[1] - start[1];
            const double across = fabs(x * way[1] - y * way[0]), along = x * way[0] + y * way[1];
            if (across < room && along > 1e-6 && along < length - 1e-6)
                sum += squared_shortfall(across, room);
        }
    }
    return 4 * sum / sqrt(MAX(skeleton->edge_count, 12));
}

double skeleton_work(const Skeleton *skeleton) {
    const double points = skeleton->point_count;
    double work = 100 + 6 * skeleton->edge_count + 12 * skeleton->corner_count +
                  2 * points * skeleton->dimension;
    if (skeleton->is_whole && points <= MOST_PARTED_POINTS)
        work += points * points / 2;
    return can_part_vertices_from_edges(skeleton) ? work + points * skeleton->edge_count : work;
}
