#include "base/observer.h"

#include <stdarg.h>
#include <stdio.h>

void observer_warn(const Observer *observer, const char *format, ...) {
    if (!observer)
        return;
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    observer->warn(observer->context, message);
}

bool observer_progress(const Observer *observer, const char *task, double done, double total,
                       Error *error) {
    if (observer && !observer->progress(observer->context, task, done, total))
        return FAIL(error, "interrupted");
    return true;
}
