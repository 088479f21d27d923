#include "base/array.h"

bool array_grow(void *items, size_t *capacity, size_t needed, size_t item_size) {
    if (needed > SIZE_MAX / 4 / item_size)
        return false;
    const size_t grown = MAX(needed + 8, *capacity + *capacity / 2);
    void *memory = NULL;
    memcpy(&memory, items, sizeof memory);
    memory = realloc(memory, grown * item_size);
    if (!memory)
        return false;
    memcpy(items, &memory, sizeof memory);
    *capacity = grown;
    return true;
}

static int compare_keyed(const void *left, const void *right) {
    const Keyed *a = left, *b = right;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

void keyed_sort(KeyedList *list) {
    SORT(list, compare_keyed);
}
