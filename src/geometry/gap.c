#include "geometry/gap.h"

/* Differences of a point of each hull, and the weights of their mean that is nearest the origin. */
typedef struct {
    int dimension, count;
    Vector points[MAX_DIMENSION + 1];
    double weights[MAX_DIMENSION + 1];
} Corral;

static const double *find_farthest(Cloud cloud, const double *direction, double sign) {
    const double *best = cloud.coordinates;
    double most = -INFINITY;
    for (size_t i = 0; i < cloud.count; i++) {
        const double reach = sign * vector_dot(cloud_point(cloud, i), direction, cloud.dimension);
        if (reach > most) {
            most = reach;
            best = cloud_point(cloud, i);
        }
    }
    return best;
}

/* The weights of the point nearest to the origin in the flat through the corral. */
static bool find_flat_weights(const Corral *corral, double *weights) {
    const int n = corral->dimension, count = corral->count - 1;
    Vector sides[MAX_DIMENSION], products[MAX_DIMENSION];
    for (int i = 0; i < count; i++) {
        vector_subtract(sides[i], corral->points[i + 1], corral->points[0], n);
        for (int j = 0; j <= i; j++)
            products[i][j] = products[j][i] = vector_dot(sides[i], sides[j], n);
        weights[i + 1] = -vector_dot(sides[i], corral->points[0], n);
    }
    TRY(linear_solve(products, weights + 1, count));
    weights[0] = 1;
    for (int i = 1; i <= count; i++)
        weights[0] -= weights[i];
    return true;
}

/* Moves toward the nearest point of the flat, and drops each point whose weight runs out. */
static bool settle(Corral *corral) {
    for (;;) {
        double wanted[MAX_DIMENSION + 1] = {0}, step = 1;
        int dropped = -1;
        TRY(find_flat_weights(corral, wanted));
        for (int i = 0; i < corral->count; i++) {
            const double weight = corral->weights[i];
            if (wanted[i] < 0 && weight / (weight - wanted[i]) < step) {
                step = weight / (weight - wanted[i]);
                dropped = i;
            }
        }
        vector_mix(corral->weights, corral->weights, wanted, step, corral->count);
        if (dropped < 0)
            return true;
        corral->count--;
        corral->weights[dropped] = corral->weights[corral->count];
        vector_copy(corral->points[dropped], corral->points[corral->count], corral->dimension);
    }
}

bool hulls_are_apart(Cloud a, Cloud b, double share, double *direction) {
    enum { MOST_STEPS = 1000 };
    const int n = a.dimension;
    Corral corral;
    corral.dimension = n;
    corral.count = 1;
    corral.weights[0] = 1;
    vector_subtract(direction, a.coordinates, b.coordinates, n);
    vector_copy(corral.points[0], direction, n);
    double size = vector_length(direction, n);
    for (int step = 0; step < MOST_STEPS && corral.count <= n; step++) {
        const double distance = vector_length(direction, n);
        double *point = corral.points[corral.count];
        vector_subtract(point, find_farthest(a, direction, -1), find_farthest(b, direction, 1), n);
        size = fmax(size, vector_length(point, n));
        TRY(distance > 1e-9 * size);
        if (vector_dot(point, direction, n) > share * distance * distance)
            return true;
        corral.weights[corral.count++] = 0;
        TRY(settle(&corral));
        vector_scale(direction, 0, n);
        for (int i = 0; i < corral.count; i++)
            vector_add_scaled(direction, corral.points[i], corral.weights[i], n);
    }
    return false;
}
