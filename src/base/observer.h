/* How work reaches the user without printing. Call it from the thread that started the work. */
#pragma once

#include "base/error.h"

#include <stddef.h>

typedef struct {
    void *context;
    void (*warn)(void *context, const char *message);
    /* For what a person at a terminal may like to know, and a script would not. May be NULL. */
    void (*remark)(void *context, const char *message);
    /* A task begins with nothing done, and lasts until the next does or `task` is NULL. It must be
     * a literal. Returns false to have the work stop. */
    bool (*progress)(void *context, const char *task, double done, double total);
} Observer;

/* Both take a NULL observer as one that ignores everything. */
PRINTF_LIKE(2) void observer_warn(const Observer *observer, const char *format, ...);
static inline void observer_remark(const Observer *observer, const char *message) {
    if (observer && observer->remark)
        observer->remark(observer->context, message);
}
bool observer_progress(const Observer *observer, const char *task, double done, double total,
                       Error *error);

/* Begins a task whose length is not known. */
static inline bool observer_begin(const Observer *observer, const char *task, Error *error) {
    return observer_progress(observer, task, 0, 0, error);
}

/* Says that nothing is under way any more. */
static inline void observer_end(const Observer *observer) {
    if (observer)
        observer->progress(observer->context, NULL, 0, 0);
}
