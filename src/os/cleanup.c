#include "os/cleanup.h"

#include <assert.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_FILES = 8 };

static _Atomic(const char *) files[MOST_FILES];
static _Atomic pid_t child;

static void replace_file(const char *before, const char *after) {
    for (int place = 0; place < MOST_FILES; place++) {
        const char *expected = before;
        if (atomic_compare_exchange_strong(&files[place], &expected, after))
            return;
    }
    assert(false && "the file is listed, or there is room for it");
}

void cleanup_add_file(const char *path) {
    replace_file(NULL, path);
}

void cleanup_forget_file(const char *path) {
    replace_file(path, NULL);
}

void cleanup_set_process(pid_t process) {
    child = process;
}

void cleanup_now(void) {
    const pid_t process = child;
    if (process) {
        kill(process, SIGKILL);
        waitpid(process, NULL, 0);
    }
    for (int place = 0; place < MOST_FILES; place++) {
        const char *path = files[place];
        if (path)
            unlink(path);
    }
}
