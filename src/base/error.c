#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

enum { NO_MEMORY = -1 };

void error_set(Error *error, bool usage, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->usage = usage;
    error->cause = 0;
}

void error_prefix(Error *error, const char *format, ...) {
    const Error inner = *error;
    char context[sizeof error->message / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);
    error_set(error, inner.usage, "%s: %s", context, error_message(&inner));
    error->cause = error_is_out_of_memory(&inner) ? NO_MEMORY : inner.cause;
}

const char *error_message(const Error *error) {
    return error->message[0] ? error->message : "out of memory";
}

bool error_is_out_of_memory(const Error *error) {
    return !error->message[0] || error->cause == NO_MEMORY;
}
