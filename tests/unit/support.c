#include "support.h"

#include "../fuzz/parsers.h"
#include "base/intern.h"

#include <stdio.h>

/* SplitMix64. */
static uint64_t random_bits(Random *random) {
    uint64_t bits = random->state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

uint32_t random_below(Random *random, uint32_t limit) {
    return (uint32_t)((random_bits(random) >> 32) * limit >> 32);
}

double random_signed(Random *random) {
    return ldexp((double)(random_bits(random) >> 11), -52) - 1;
}

Lattice make_shape(const char *expression) {
    Lattice lattice = {0};
    Error error = {0};
    const bool ok = lattice_from_expression(&lattice, expression, MAX_DIMENSION, &error);
    ck_assert_msg(ok, "%s", error_message(&error));
    return lattice;
}

Lattice read_shape(const char *text) {
    Lattice lattice = {0};
    Error error = {0};
    Text bytes = {0};
    text_add(&bytes, text);
    const bool ok = lattice_from_bytes(&lattice, NULL, &bytes, &error);
    text_free(&bytes);
    ck_assert_msg(ok, "%s", error_message(&error));
    return lattice;
}

void cut_with(Lattice *lattice, Form plane, double tolerance) {
    form_scale(&plane, 1 / vector_length(plane.slope, lattice->dimension), lattice->dimension);
    Cutter *cutter = cutter_create();
    CutIndex index = {0};
    CutResult section = {0};
    ck_assert(cutter && cut_index_build(&index, lattice, MAX_DIMENSION));
    ck_assert(cutter_cut(cutter, lattice, &index,
                         &(Cut){.plane = plane, .tolerance = tolerance, .top_rank = MAX_DIMENSION},
                         &section));
    SWAP(Lattice, *lattice, section.lattice);
    cut_result_free(&section);
    cut_index_free(&index);
    cutter_free(cutter);
}

Counts counts_of(const Lattice *lattice) {
    Counts counts = {""};
    for (int rank = 0, used = 0; lattice_count(lattice, rank); rank++)
        used += snprintf(counts.text + used, sizeof counts.text - (size_t)used, "%s%zu",
                         rank ? " " : "", lattice_count(lattice, rank));
    return counts;
}

void assert_counts(const Lattice *lattice, const char *expected) {
    const Counts counts = counts_of(lattice);
    ck_assert_str_eq(counts.text, expected);
}

static bool is_sound(const Lattice *lattice, int rank, Indices *list, HashTable *table,
                     Sets *seen) {
    for (size_t element = 0; element < lattice_count(lattice, rank); element++) {
        const Span facets = lattice_facets(lattice, rank, element);
        uint32_t number = 0;
        TRY(COPY(list, &facets));
        indices_drop_repeats(list);
        TRY(list->count == facets.count && (rank > 1 || facets.count == 2) &&
            intern(table, seen, SPAN(*list), &number) && number == element);
        list->count = 0;
        for (size_t i = 0; i < facets.count && rank > 1; i++) {
            const Span ridges = lattice_facets(lattice, rank - 1, facets.items[i]);
            TRY(APPEND(list, ridges.items, ridges.count));
        }
        indices_cancel_pairs(list);
        TRY(list->count == 0);
    }
    return true;
}

void assert_sound(const Lattice *lattice) {
    for (int rank = 1; lattice_count(lattice, rank); rank++) {
        Indices list = {0};
        HashTable table = {0};
        Sets seen = {0};
        ck_assert_msg(is_sound(lattice, rank, &list, &table, &seen),
                      "an element of rank %d is open or repeated", rank);
        RELEASE(&list);
        hash_table_free(&table);
        sets_free(&seen);
    }
}
