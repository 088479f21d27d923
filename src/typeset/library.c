#include "typeset/library.h"

#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

static TextLibrary library;
static Error fault;

static void find(void *handle, const char *name, void *function) {
    void *address = dlsym(handle, name);
    memcpy(function, &address, sizeof address);
    if (!address)
        error_set(&fault, false, "text needs Pango 1.44 or later, and this one lacks %s", name);
}

#define FIND_FUNCTION(name) find(handle, #name, &library.name);

static void load(void) {
    void *handle = dlopen("libpangocairo-1.0.so.0", RTLD_NOW);
    if (!handle) {
        error_set(&fault, false,
                  "text, PDF and the window need Pango, which is Debian's libpangocairo-1.0-0: %s",
                  dlerror());
        return;
    }
    TEXT_FUNCTIONS(FIND_FUNCTION)
}

const TextLibrary *text_library_load(Error *error) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    if (!fault.message[0])
        return &library;
    *error = fault;
    return NULL;
}
