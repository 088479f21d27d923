#include "hull/system.h"

#include <assert.h>

/* What arithmetic may have done to a number, as a share of the balanced size of its place. */
static const double NOISE = 1e-13;

bool system_add(System *system, double number) {
    if (system->doubts.count)
        TRY(PUSH(&system->doubts, 0));
    return PUSH(&system->numbers, number);
}

bool system_add_fraction(System *system, const mpq_t number) {
    return fractions_add(&system->fractions, system->numbers.count, number) &&
           system_add(system, rational_to_double(number));
}

/* Exact rows join inexact ones with no doubt. */
static bool add_entry_of(System *system, const System *rows, size_t place, mpq_ptr scratch) {
    if (!rows->doubts.count) {
        fractions_get(scratch, &rows->fractions, rows->numbers.items, place);
        return system_add_fraction(system, scratch);
    }
    TRY(system_add(system, rows->numbers.items[place]));
    if (!system->doubts.count)
        TRY(FILL(&system->doubts, system->numbers.count, 0));
    system->doubts.items[system->doubts.count - 1] = rows->doubts.items[place];
    return true;
}

bool system_append(System *system, const System *rows, const int *places, Span left_out) {
    int sources[MAX_WIDTH] = {0}; /* the column of the rows that each column takes, plus 1 */
    for (int column = 0; column < rows->width; column++)
        sources[column && places ? places[column - 1] + 1 : column] = column + 1;
    mpq_t number;
    mpq_init(number);
    bool ok = true;
    for (uint32_t row = 0; ok && row < system_count(rows); row++) {
        if (span_find(left_out, row) < left_out.count)
            continue;
        for (size_t i = 0; ok && i < rows->equations.count; i++)
            if (rows->equations.items[i] == row)
                ok = PUSH(&system->equations, (uint32_t)system_count(system));
        for (int column = 0; ok && column < system->width; column++)
            ok = sources[column]
                     ? add_entry_of(system, rows,
                                    row * (size_t)rows->width + (size_t)sources[column] - 1, number)
                     : system_add(system, 0);
    }
    mpq_clear(number);
    return ok;
}

void system_free(System *system) {
    RELEASE(&system->numbers);
    fractions_free(&system->fractions);
    RELEASE(&system->doubts);
    RELEASE(&system->equations);
}

void substitution_free(Substitution *substitution) {
    rationals_free(&substitution->equations);
}

static double row_size(const double *row, const double *column_sizes, int width) {
    double size = 0;
    for (int j = 0; j < width; j++)
        size = MAX(size, fabs(row[j]) / column_sizes[j]);
    return size;
}

/* Each column takes the geometric mean of its entries, which no single huge bound can sway. */
void system_balance(const System *system, double *column_sizes) {
    const Cloud table = system_table(system);
    const size_t step = 1 + table.count / 512;
    for (int j = 0; j < system->width; j++)
        column_sizes[j] = 1;
    for (int round = 0; round < 2; round++) {
        Vector logarithms = {0}, counts = {0};
        for (size_t i = 0; i < table.count; i += step) {
            const double *row = cloud_point(table, i);
            const double size = row_size(row, column_sizes, system->width);
            for (int j = 0; j < system->width; j++) {
                if (fabs(row[j]) <= NOISE * size * column_sizes[j])
                    continue;
                logarithms[j] += log(fabs(row[j]) / size);
                counts[j]++;
            }
        }
        for (int j = 0; j < system->width; j++)
            column_sizes[j] = counts[j] > 0 ? exp(logarithms[j] / counts[j]) : column_sizes[j];
    }
}

typedef struct {
    const System *system;
    Vector column_sizes;
    Indices equations;
    KeyedList by_direction;
    Rationals numbers;
    Doubles doubts;
    mpq_t factor, product;
} Reduction;

static double noise_of(const Reduction *reduction, const double *row, int column) {
    return NOISE * row_size(row, reduction->column_sizes, reduction->system->width) *
           reduction->column_sizes[column];
}

/* The column past the first in which a row is largest. */
static int main_column(const Reduction *reduction, const double *row) {
    const double *sizes = reduction->column_sizes;
    int best = 1;
    for (int j = 2; j < reduction->system->width; j++)
        if (fabs(row[j]) / sizes[j] > fabs(row[best]) / sizes[best])
            best = j;
    return best;
}

/* Rows whose coefficients are the same numbers were rounded alike, so then only arithmetic can have
 * parted their bounds, and a thin slab stays one. */
static bool face_each_other(const Reduction *reduction, uint32_t first, uint32_t second) {
    const System *system = reduction->system;
    const size_t width = (size_t)system->width;
    const double *rows[] = {system->numbers.items + first * width,
                            system->numbers.items + second * width};
    bool are_alike = true;
    for (size_t j = 1; j < width; j++)
        are_alike &= rows[0][j] == -rows[1][j];
    const int main = main_column(reduction, rows[0]);
    const double factor = -rows[1][main] / rows[0][main];
    if (!(factor > 0 && factor < INFINITY))
        return false;
    Vector doubts = {0};
    for (size_t j = 0; j < width; j++) {
        doubts[j] = 2 * noise_of(reduction, rows[1], (int)j);
        if (!are_alike)
            doubts[j] += factor * system->doubts.items[first * width + j] +
                         system->doubts.items[second * width + j];
    }
    for (size_t j = 0; j < width; j++)
        if (fabs(rows[1][j] + factor * rows[0][j]) >
            doubts[j] + doubts[main] * fabs(rows[0][j] / rows[0][main]))
            return false;
    return true;
}

/* Sorts the rows by a number that opposite ones share. `window` is how far it may differ. */
static bool sort_by_direction(Reduction *reduction, double *window) {
    const System *system = reduction->system;
    *window = 0;
    for (uint32_t i = 0; i < system_count(system); i++) {
        const double *row = cloud_point(system_table(system), i);
        const double size = row_size(row, reduction->column_sizes, system->width);
        double key = 0, doubt = NOISE;
        for (int j = 0; j < system->width && size > 0; j++) {
            const double scale = size * reduction->column_sizes[j];
            key += generic_fraction((size_t)j) * row[j] / scale;
            doubt += system->doubts.items[i * (size_t)system->width + (size_t)j] / scale;
        }
        *window = fmax(*window, 4 * system->width * doubt);
        TRY(PUSH(&reduction->by_direction, (Keyed){fabs(key), i}));
    }
    keyed_sort(&reduction->by_direction);
    return true;
}

static bool find_facing_pairs(Reduction *reduction) {
    double window = 0;
    TRY(sort_by_direction(reduction, &window));
    const KeyedList *sorted = &reduction->by_direction;
    for (const Keyed *a = sorted->items; a < sorted->items + sorted->count; a++) {
        for (const Keyed *b = a + 1; b < sorted->items + sorted->count; b++) {
            if (b->key > a->key + window)
                break;
            if (face_each_other(reduction, a->index, b->index))
                TRY(PUSH(&reduction->equations, a->index) && PUSH(&reduction->equations, b->index));
        }
    }
    indices_drop_repeats(&reduction->equations);
    return true;
}

static bool convert_to_fractions(Reduction *reduction) {
    const System *system = reduction->system;
    const size_t width = (size_t)system->width;
    TRY(rationals_add(&reduction->numbers, system->numbers.count));
    TRY(FILL(&reduction->doubts, system->numbers.count, 0));
    for (size_t i = 0; i < system->numbers.count; i++) {
        fractions_get(&reduction->numbers.items[i], &system->fractions, system->numbers.items, i);
        if (system->doubts.count)
            reduction->doubts.items[i] =
                system->doubts.items[i] +
                noise_of(reduction, system->numbers.items + i / width * width, (int)(i % width));
    }
    return true;
}

/* Takes from a row the multiple of an equation that clears its `column`, where that has 1. */
static void eliminate(Reduction *reduction, size_t row, size_t equation, int column) {
    const size_t width = (size_t)reduction->system->width;
    mpq_ptr numbers = reduction->numbers.items + row * width;
    mpq_srcptr solved = reduction->numbers.items + equation * width;
    double *doubts = reduction->doubts.items + row * width;
    const double *solved_doubts = reduction->doubts.items + equation * width;
    if (mpq_sgn(&numbers[column]) == 0)
        return;
    mpq_set(reduction->factor, &numbers[column]);
    const double factor = fabs(mpq_get_d(reduction->factor)),
                 factor_doubt = doubts[column] + factor * solved_doubts[column];
    bool vanishes = true;
    for (size_t j = 0; j < width; j++) {
        mpq_mul(reduction->product, reduction->factor, &solved[j]);
        mpq_sub(&numbers[j], &numbers[j], reduction->product);
        doubts[j] += factor * solved_doubts[j] + factor_doubt * fabs(mpq_get_d(&solved[j]));
        vanishes &= mpq_sgn(&numbers[j]) == 0 || fabs(mpq_get_d(&numbers[j])) < doubts[j];
    }
    for (size_t j = 0; j < width && vanishes; j++) {
        mpq_set_ui(&numbers[j], 0, 1);
        doubts[j] = 0;
    }
}

/* The unknown that an equation is best solved for, or 0 if it holds none. */
static int choose_unknown(const Reduction *reduction, size_t equation) {
    const size_t width = (size_t)reduction->system->width;
    int best = 0;
    double largest = 0;
    for (size_t j = 1; j < width; j++) {
        mpq_srcptr number = &reduction->numbers.items[equation * width + j];
        const double size = fabs(mpq_get_d(number));
        if (mpq_sgn(number) != 0 && size >= reduction->doubts.items[equation * width + j] &&
            size / reduction->column_sizes[j] >= largest) {
            largest = size / reduction->column_sizes[j];
            best = (int)j;
        }
    }
    return best;
}

static bool solve_equation(Reduction *reduction, size_t equation, Substitution *substitution) {
    const size_t width = (size_t)reduction->system->width;
    mpq_ptr numbers = reduction->numbers.items + equation * width;
    const int column = choose_unknown(reduction, equation);
    if (!column) {
        /* What is left says b = 0. As the inequality -|b| >= 0 it holds just when that does. */
        mpq_abs(numbers, numbers);
        mpq_neg(numbers, numbers);
        for (size_t j = 1; j < width; j++)
            mpq_set_ui(&numbers[j], 0, 1);
        return true;
    }
    mpq_inv(reduction->factor, &numbers[column]);
    for (size_t j = 0; j < width; j++) {
        mpq_mul(&numbers[j], &numbers[j], reduction->factor);
        reduction->doubts.items[equation * width + j] *= fabs(mpq_get_d(reduction->factor));
    }
    for (size_t row = 0; row < system_count(reduction->system); row++)
        if (row != equation)
            eliminate(reduction, row, equation, column);
    TRY(rationals_add(&substitution->equations, width));
    for (size_t j = 0; j < width; j++) {
        mpq_swap(&substitution->equations.items[(size_t)substitution->count * width + j],
                 &numbers[j]);
        reduction->doubts.items[equation * width + j] = 0;
    }
    substitution->fixed[substitution->count++] = column;
    return true;
}

static bool is_fixed(const Substitution *substitution, int column) {
    for (int i = 0; i < substitution->count; i++)
        if (substitution->fixed[i] == column)
            return true;
    return false;
}

bool system_copy(System *copy, const System *system) {
    copy->width = system->width;
    for (size_t i = 0; i < system->fractions.places.count; i++)
        TRY(fractions_add(&copy->fractions, system->fractions.places.items[i],
                          &system->fractions.values.items[i]));
    return COPY(&copy->numbers, &system->numbers) && COPY(&copy->doubts, &system->doubts) &&
           COPY(&copy->equations, &system->equations);
}

static bool reduce(Reduction *reduction, System *reduced, Substitution *substitution) {
    const System *system = reduction->system;
    system_balance(system, reduction->column_sizes);
    TRY(COPY(&reduction->equations, &system->equations));
    if (system->doubts.count)
        TRY(find_facing_pairs(reduction));
    if (!reduction->equations.count)
        return system_copy(reduced, system);
    TRY(convert_to_fractions(reduction));
    for (size_t i = 0; i < reduction->equations.count; i++)
        TRY(solve_equation(reduction, reduction->equations.items[i], substitution));
    reduced->width = system->width - substitution->count;
    for (size_t i = 0; i < system->numbers.count; i++)
        if (!is_fixed(substitution, (int)(i % (size_t)system->width)))
            TRY(system_add_fraction(reduced, &reduction->numbers.items[i]));
    for (size_t i = 0; i < system->doubts.count; i++)
        if (!is_fixed(substitution, (int)(i % (size_t)system->width)))
            TRY(PUSH(&reduced->doubts, reduction->doubts.items[i]));
    return true;
}

bool system_reduce(const System *system, System *reduced, Substitution *substitution) {
    assert(!system->doubts.count || system->doubts.count == system->numbers.count);
    substitution->width = system->width;
    Reduction reduction = {.system = system};
    mpq_inits(reduction.factor, reduction.product, NULL);
    const bool ok = reduce(&reduction, reduced, substitution);
    mpq_clears(reduction.factor, reduction.product, NULL);
    RELEASE(&reduction.equations);
    RELEASE(&reduction.by_direction);
    rationals_free(&reduction.numbers);
    RELEASE(&reduction.doubts);
    return ok;
}

void substitution_apply(const Substitution *substitution, mpq_ptr point) {
    const int width = substitution->width;
    for (int column = width - 1, free = width - substitution->count; column > 0; column--) {
        if (is_fixed(substitution, column))
            mpq_set_ui(&point[column], 0, 1);
        else
            mpq_swap(&point[column], &point[--free]);
    }
    mpq_t product;
    mpq_init(product);
    for (int i = substitution->count - 1; i >= 0; i--) {
        for (int j = 0; j < width; j++) {
            if (j == substitution->fixed[i])
                continue;
            mpq_mul(product, &substitution->equations.items[i * width + j], &point[j]);
            mpq_sub(&point[substitution->fixed[i]], &point[substitution->fixed[i]], product);
        }
    }
    mpq_clear(product);
}
