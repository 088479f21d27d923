#include "os/shared_library.h"

#include <dlfcn.h>
#include <string.h>

void *shared_library_open(const char *file, Error *error) {
    void *library = dlopen(file, RTLD_NOW);
    if (!library)
        error_set(error, false, "%s", dlerror());
    return library;
}

void shared_library_find(void *library, const char *name, void *function, Error *error) {
    if (!library)
        return;
    void *address = dlsym(library, name);
    memcpy(function, &address, sizeof address);
    if (!address)
        error_set(error, false, "the library is too old, and lacks %s", name);
}
