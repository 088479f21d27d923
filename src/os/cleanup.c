#include "os/cleanup.h"

#include <assert.h>
#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_FILES = 4 };

static _Atomic(const char *) files[MOST_FILES];
static _Atomic pid_t child;

static void replace_file(const char *before, const char *after) {
    int place = 0;
    while (place < MOST_FILES && files[place] != before)
        place++;
    assert(place < MOST_FILES);
    files[place] = after;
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
