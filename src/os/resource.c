#include "os/resource.h"

#include <string.h>

const char *resource_find(const char *folder, const char *name, const char *ending) {
    const size_t length = strlen(name);
    for (const Resource *file = resources; file->name; file++)
        if (strcmp(file->folder, folder) == 0 && strncmp(file->name, name, length) == 0 &&
            strcmp(file->name + length, ending) == 0)
            return file->text;
    return NULL;
}
