/* Exact linear algebra on rows of integers, by Bareiss's elimination, which needs no fractions. */
#pragma once

#include "hull/frame.h"

#include <gmp.h>

/* Every item is initialised. All zeros is an empty list. */
typedef ARRAY(__mpz_struct) Integers;

/* Adds zeros until there are `count` items. */
bool integers_extend(Integers *list, size_t count);
void integers_free(Integers *list);

/* All zeros is ready for echelon_reset. */
typedef struct {
    int width, rank;
    int pivots[MAX_WIDTH]; /* the column that each row clears in the later ones */
    Integers rows;
} Echelon;

bool echelon_reset(Echelon *echelon, int width);
void echelon_free(Echelon *echelon);

/* Keeps `row` if it is independent of those kept so far, and says whether it was. */
bool echelon_add(Echelon *echelon, mpz_srcptr row);

bool echelon_has_pivot(const Echelon *echelon, int column);

/* The vector at right angles to every row that is 0 in all columns without a pivot but `column`. */
void echelon_solve(const Echelon *echelon, int column, mpz_ptr vector);
