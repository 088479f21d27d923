#include "meshing/grid.h"

#include "geometry/lattice.h"

#define MAX_GRID_POINTS 1e10

enum { MOST_HALVINGS = 44 };

/* The lower quartile, since a high power dwarfs its values near the zeros. */
static double find_scale(const Grid *grid, int which) {
    Keyed samples[31];
    size_t count = 0;
    for (size_t i = 0; i < LENGTH(samples); i++) {
        Vector point;
        for (int axis = 0; axis < grid->dimension; axis++)
            vector_mix(&point[axis], &grid->ranges[axis].low, &grid->ranges[axis].high,
                       generic_fraction(i * MAX_DIMENSION + (size_t)axis), 1);
        const double size = fabs(equations_value(grid->equations, which, point));
        if (size < 1e100)
            samples[count++] = (Keyed){size, 0};
    }
    keyed_sort(&(KeyedList){.items = samples, .count = count});
    return count && samples[count / 4].key > 0 ? samples[count / 4].key : 1;
}

bool grid_prepare(Grid *grid, Error *error) {
    grid->strides[0] = 1;
    for (int axis = 0; axis < grid->dimension; axis++) {
        if ((double)grid->strides[axis] * (grid->cells[axis] + 1) > MAX_GRID_POINTS)
            return FAIL_USAGE(
                error, "the grid is past the limit of 10 billion points; use a coarser --grid");
        grid->strides[axis + 1] = grid->strides[axis] * (grid->cells[axis] + 1);
    }
    if (pow(3, grid->dimension) > MAX_ELEMENTS)
        return FAIL(
            error,
            "in %d dimensions one cube of the grid is past the limit of 100 million elements",
            grid->dimension);
    for (int which = 0; which < grid->equations->count; which++)
        grid->scales[which] = find_scale(grid, which);
    return true;
}

void grid_free(Grid *grid) {
    hash_table_free(&grid->known);
    RELEASE(&grid->moved);
    RELEASE(&grid->moved_samples);
}

/* Fills in the values of a sample, and says whether all are defined. */
static bool evaluate(const Grid *grid, double *sample) {
    bool is_defined = true;
    for (int which = 0; which < grid->equations->count; which++) {
        double *value = &sample[grid->dimension + which];
        *value = grid_scale_value(grid, which, equations_value(grid->equations, which, sample));
        is_defined &= !isnan(*value);
    }
    return is_defined;
}

/* Takes the sample so many steps along each axis from `steps`, or as near as the grid allows. */
static bool sample_beside(const Grid *grid, const double *steps, const double *offsets,
                          double *sample) {
    for (int axis = 0; axis < grid->dimension; axis++)
        sample[axis] =
            grid_coordinate(grid, axis, CLAMP(steps[axis] + offsets[axis], 0, grid->cells[axis]));
    return evaluate(grid, sample);
}

/* Finds a defined sample in the mean direction of the defined neighbours, or else at one of them.
 */
static bool find_way_in(const Grid *grid, const double *steps, double *inner) {
    const int n = grid->dimension;
    Vector offsets = {0}, sum = {0}, any = {0};
    for (long neighbour = 0; neighbour < lround(pow(3, n)); neighbour++) {
        for (long axis = 0, rest = neighbour; axis < n; axis++, rest /= 3)
            offsets[axis] = (double)(rest % 3) - 1;
        if (!sample_beside(grid, steps, offsets, inner))
            continue;
        vector_add_scaled(sum, offsets, 1, n);
        vector_copy(any, offsets, n);
    }
    double largest = 1;
    for (int axis = 0; axis < n; axis++)
        largest = fmax(largest, fabs(sum[axis]));
    vector_scale(sum, 1 / largest, n);
    return sample_beside(grid, steps, sum, inner) || sample_beside(grid, steps, any, inner);
}

static void move_to_border(const Grid *grid, const double *steps, double *sample) {
    const int n = grid->dimension, width = n + grid->equations->count;
    Sample inner, middle;
    if (!find_way_in(grid, steps, inner))
        return;
    for (int halving = 0; halving < MOST_HALVINGS; halving++) {
        vector_mix(middle, inner, sample, 0.5, n);
        if (evaluate(grid, middle))
            vector_copy(inner, middle, width);
        else
            vector_copy(sample, middle, n);
    }
    vector_copy(sample, inner, width);
}

bool grid_sample(Grid *grid, uint64_t point, double *sample) {
    const size_t width = (size_t)grid->dimension + (size_t)grid->equations->count;
    Vector steps;
    for (int axis = 0; axis < grid->dimension; axis++) {
        const uint64_t step = point / grid->strides[axis] % (grid->cells[axis] + 1);
        steps[axis] = (double)step;
        sample[axis] = grid_coordinate(grid, axis, steps[axis]);
    }
    if (evaluate(grid, sample))
        return true;
    HashSearch search = {.hash = (uint32_t)hash_mix(0, point)};
    for (uint32_t index = 0; (index = hash_table_next(&grid->known, &search)) != NO_INDEX;) {
        if (grid->moved.items[index] == point) {
            vector_copy(sample, grid->moved_samples.items + index * width, (int)width);
            return true;
        }
    }
    move_to_border(grid, steps, sample);
    return hash_table_add(&grid->known, search.hash, (uint32_t)grid->moved.count) &&
           PUSH(&grid->moved, point) && APPEND(&grid->moved_samples, sample, width);
}

/* Closing in on a zero, the values on its two sides come together. At a jump or pole they do not.
 */
bool grid_passes_zero(const Grid *grid, int which, const double *from, const double *to) {
    const int n = grid->dimension;
    double values[2] = {from[n + which], to[n + which]}, places[2] = {0, 1};
    const double close = fabs(values[1] - values[0]) / 64;
    for (int halving = 0; halving < MOST_HALVINGS; halving++) {
        if (values[0] == 0 || values[1] == 0 || fabs(values[1] - values[0]) < close)
            return true;
        /* Not the very middle, which is where a formula such as sin(x)/x likes to be undefined. */
        const double place = 0.51 * places[0] + 0.49 * places[1];
        Vector point;
        vector_mix(point, from, to, place, n);
        const double value =
            grid_scale_value(grid, which, equations_value(grid->equations, which, point));
        if (isnan(value))
            return false;
        const int side = (value < 0) == (values[1] < 0);
        values[side] = value;
        places[side] = place;
    }
    return false;
}
