#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void error_set(Error *error, bool usage, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->usage = usage;
}

void error_prefix(Error *error, const char *format, ...) {
    const Error cause = *error;
    char context[sizeof error->message / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);
    error_set(error, cause.usage, "%s: %s", context, error_message(&cause));
}

const char *error_message(const Error *error) {
    return error->message[0] ? error->message : "out of memory";
}
