#include "geometry/spread.h"

/* One step of Jacobi's method: turns two axes so that the points no longer lean between them. */
static void part_axes(Vector *moments, Basis *axes, int a, int b) {
    const double angle = atan2(2 * moments[a][b], moments[a][a] - moments[b][b]) / 2,
                 cosine = cos(angle), sine = sin(angle);
    for (int pass = 0; pass < 3; pass++) {
        for (int k = 0; k < axes->dimension; k++) {
            double *const pairs[][2] = {{&moments[a][k], &moments[b][k]},
                                        {&moments[k][a], &moments[k][b]},
                                        {&axes->rows[a][k], &axes->rows[b][k]}};
            const double first = *pairs[pass][0], second = *pairs[pass][1];
            *pairs[pass][0] = cosine * first + sine * second;
            *pairs[pass][1] = cosine * second - sine * first;
        }
    }
}

void cloud_spread(Cloud cloud, Spread *spread) {
    enum { MOST_SWEEPS = 20 };
    const int n = cloud.dimension;
    const Ball ball = cloud_ball(cloud);
    Vector moments[MAX_DIMENSION];
    vector_copy(spread->center, ball.center, n);
    spread->axes.dimension = spread->axes.count = n;
    for (int a = 0; a < n; a++)
        for (int b = 0; b < n; b++) {
            moments[a][b] = 0;
            spread->axes.rows[a][b] = a == b;
        }
    for (size_t i = 0; i < cloud.count && ball.radius > 0; i++) {
        Vector offset;
        vector_subtract(offset, cloud_point(cloud, i), ball.center, n);
        vector_scale(offset, 1 / ball.radius, n);
        for (int a = 0; a < n; a++)
            vector_add_scaled(moments[a], offset, offset[a] / (double)cloud.count, n);
    }
    /* Each step leaves the wider of its two axes first, so they end up sorted. */
    bool has_changed = true;
    for (int sweep = 0; sweep < MOST_SWEEPS && has_changed; sweep++) {
        has_changed = false;
        for (int a = 0; a < n; a++)
            for (int b = a + 1; b < n; b++) {
                const double noise = 1e-10 * (moments[a][a] + moments[b][b]) + 1e-30;
                if (fabs(moments[a][b]) > noise || moments[b][b] > moments[a][a] + noise) {
                    part_axes(moments, &spread->axes, a, b);
                    has_changed = true;
                }
            }
    }
    for (int a = 0; a < n; a++)
        spread->deviations[a] = ball.radius * sqrt(fmax(moments[a][a], 0));
}
