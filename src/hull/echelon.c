#include "hull/echelon.h"

#include <assert.h>

bool integers_extend(Integers *list, size_t count) {
    TRY(RESERVE(list, count));
    while (list->count < count)
        mpz_init(&list->items[list->count++]);
    return true;
}

void integers_free(Integers *list) {
    for (size_t i = 0; i < list->count; i++)
        mpz_clear(&list->items[i]);
    RELEASE(list);
}

bool echelon_reset(Echelon *echelon, int width) {
    assert(width <= MAX_WIDTH);
    echelon->width = width;
    echelon->rank = 0;
    return integers_extend(&echelon->rows, (size_t)width * (size_t)width);
}

void echelon_free(Echelon *echelon) {
    integers_free(&echelon->rows);
}

static mpz_ptr row_at(const Echelon *echelon, int index) {
    return echelon->rows.items + (ptrdiff_t)index * echelon->width;
}

static mpz_srcptr pivot_of(const Echelon *echelon, int index) {
    return row_at(echelon, index) + echelon->pivots[index];
}

/* Every entry stays a minor of the given rows, so the divisions leave no remainder. */
static void clear_column(const Echelon *echelon, int index, mpz_ptr row) {
    mpz_srcptr kept = row_at(echelon, index);
    const int pivot = echelon->pivots[index];
    for (int column = 0; column < echelon->width; column++) {
        if (column == pivot || (mpz_sgn(&row[column]) == 0 && mpz_sgn(&kept[column]) == 0))
            continue;
        mpz_mul(&row[column], &row[column], &kept[pivot]);
        mpz_submul(&row[column], &row[pivot], &kept[column]);
        if (index > 0)
            mpz_divexact(&row[column], &row[column], pivot_of(echelon, index - 1));
    }
    mpz_set_ui(&row[pivot], 0);
}

bool echelon_add(Echelon *echelon, mpz_srcptr row) {
    if (echelon->rank == echelon->width)
        return false;
    mpz_ptr fresh = row_at(echelon, echelon->rank);
    for (int column = 0; column < echelon->width; column++)
        mpz_set(&fresh[column], &row[column]);
    for (int index = 0; index < echelon->rank; index++)
        clear_column(echelon, index, fresh);
    for (int column = 0; column < echelon->width; column++) {
        if (mpz_sgn(&fresh[column]) != 0) {
            echelon->pivots[echelon->rank++] = column;
            return true;
        }
    }
    return false;
}

bool echelon_has_pivot(const Echelon *echelon, int column) {
    for (int index = 0; index < echelon->rank; index++)
        if (echelon->pivots[index] == column)
            return true;
    return false;
}

void echelon_solve(const Echelon *echelon, int column, mpz_ptr vector) {
    assert(!echelon_has_pivot(echelon, column));
    for (int i = 0; i < echelon->width; i++)
        mpz_set_ui(&vector[i], i == column);
    /* The last pivot is the determinant, which by Cramer's rule makes the solution whole. */
    if (echelon->rank > 0)
        mpz_set(&vector[column], pivot_of(echelon, echelon->rank - 1));
    for (int index = echelon->rank - 1; index >= 0; index--) {
        const int pivot = echelon->pivots[index];
        for (int i = 0; i < echelon->width; i++)
            if (i != pivot)
                mpz_submul(&vector[pivot], &row_at(echelon, index)[i], &vector[i]);
        mpz_divexact(&vector[pivot], &vector[pivot], pivot_of(echelon, index));
    }
}
