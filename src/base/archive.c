#include "base/archive.h"

void archive_bytes(Archive *archive, void *bytes, size_t size) {
    if (!archive_reads(archive)) {
        text_append(archive->output, bytes, size);
        archive->failed |= archive->output->failed;
        return;
    }
    archive->failed |= size > (size_t)(archive->end - archive->input);
    if (archive->failed || !size)
        return;
    memcpy(bytes, archive->input, size);
    archive->input += size;
}

void archive_size(Archive *archive, size_t *size) {
    uint32_t narrow = (uint32_t)*size;
    ARCHIVE(archive, narrow);
    *size = narrow;
}

void archive_count(Archive *archive, int *count, int most) {
    ARCHIVE(archive, *count);
    archive->failed |= *count < 0 || *count > most;
    if (archive->failed)
        *count = 0;
}

void archive_doubles(Archive *archive, double *values, int count) {
    archive_bytes(archive, values, (size_t)count * sizeof *values);
}

size_t archive_array(Archive *archive, void *items, size_t *count, size_t *capacity,
                     size_t item_size) {
    size_t wanted = *count;
    archive_size(archive, &wanted);
    if (archive_reads(archive) && wanted && !archive->failed) {
        archive->failed = !array_grow(items, capacity, wanted, item_size);
        if (archive->failed)
            return 0;
        void *memory = NULL;
        memcpy(&memory, items, sizeof memory);
        memset(memory, 0, wanted * item_size);
        *count = wanted;
    }
    return archive->failed ? 0 : *count;
}

void archive_string(Archive *archive, const char **string) {
    if (!archive_reads(archive)) {
        text_append(archive->output, *string ? *string : "", *string ? strlen(*string) + 1 : 1);
        return;
    }
    const char *last =
        archive->failed ? NULL : memchr(archive->input, 0, (size_t)(archive->end - archive->input));
    archive->failed = !last;
    *string = last ? archive->input : "";
    if (last)
        archive->input = last + 1;
}

void archive_sets(Archive *archive, Sets *sets) {
    ARCHIVE_ARRAY(archive, &sets->ends);
    ARCHIVE_ARRAY(archive, &sets->members);
}

void archive_strings(Archive *archive, Strings *strings) {
    ARCHIVE_ARRAY(archive, &strings->characters);
    ARCHIVE_ARRAY(archive, &strings->starts);
}
