#include "typeset/library.h"

#include <pthread.h>

static TextLibrary library;
static Error fault;

#define FIND_FUNCTION(name) shared_library_find(handle, #name, &library.name, &fault);

static void load(void) {
    void *handle = shared_library_open("libpangocairo-1.0.so.0", &fault);
    TEXT_FUNCTIONS(FIND_FUNCTION)
    if (fault.message[0])
        error_prefix(&fault, "text, PDF and the window need Pango 1.44 or later, which is Debian's "
                             "libpangocairo-1.0-0");
}

const TextLibrary *text_library_load(Error *error) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    if (!fault.message[0])
        return &library;
    *error = fault;
    return NULL;
}
