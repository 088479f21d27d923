/* Turns values into bytes and back. One function describes a struct for both ways, so they cannot
 * drift apart. The bytes are read only by the player of the same build, so they have no version. */
#pragma once

#include "base/sets.h"
#include "base/strings.h"

/* It writes if it has an output, and otherwise reads. A failure drops what follows. */
typedef struct {
    Text *output;
    const char *input, *end;
    bool failed;
} Archive;

static inline bool archive_reads(const Archive *archive) {
    return !archive->output;
}

void archive_bytes(Archive *archive, void *bytes, size_t size);

/* For what has no pointer, size or padding in it, and so is the same in WebAssembly. */
#define ARCHIVE(archive, value) archive_bytes(archive, &(value), sizeof(value))

void archive_size(Archive *archive, size_t *size);

/* A count that says how much of a fixed array follows. */
void archive_count(Archive *archive, int *count, int most);

void archive_doubles(Archive *archive, double *values, int count);

/* Takes the count of an array, and when reading makes room for that many items of all zeros. Its
 * value is how many there are to go through. */
#define ARCHIVE_COUNT(archive, array)                                                              \
    archive_array(archive, &(array)->items, &(array)->count, &(array)->capacity,                   \
                  sizeof *(array)->items)
size_t archive_array(Archive *archive, void *items, size_t *count, size_t *capacity,
                     size_t item_size);

/* For an array whose items ARCHIVE could take. */
#define ARCHIVE_ARRAY(archive, array)                                                              \
    (ARCHIVE_COUNT(archive, array)                                                                 \
         ? archive_bytes(archive, (array)->items, (array)->count * sizeof *(array)->items)         \
         : (void)0)

/* What is read points into the input. NULL becomes empty. */
void archive_string(Archive *archive, const char **string);

void archive_sets(Archive *archive, Sets *sets);
void archive_strings(Archive *archive, Strings *strings);
