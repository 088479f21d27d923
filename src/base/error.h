/* Failure travels up as `false` (or NULL) beside an Error. A failure that leaves the Error empty
 * means that memory ran out, so functions that can fail in no other way take no Error at all. */
#pragma once

#include <stdbool.h>

#define PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))

typedef struct {
    bool usage; /* the command line is at fault, rather than an input or the machine */
    int cause;  /* if positive, a code by which a layer tells a higher one what to blame */
    char message[2048];
} Error;

PRINTF_LIKE(3) void error_set(Error *error, bool usage, const char *format, ...);

/* Puts "CONTEXT: " before the message. */
PRINTF_LIKE(2) void error_prefix(Error *error, const char *format, ...);

const char *error_message(const Error *error);

/* Whether the failure that `error` went with was for want of memory. */
bool error_is_out_of_memory(const Error *error);

/* Each of these is `false`, to be returned. */
#define FAIL(error, ...) (error_set(error, false, __VA_ARGS__), false)
#define FAIL_USAGE(error, ...) (error_set(error, true, __VA_ARGS__), false)
#define FAIL_WITHIN(error, ...) (error_prefix(error, __VA_ARGS__), false)

#define TRY(attempt)                                                                               \
    do {                                                                                           \
        if (!(attempt))                                                                            \
            return false;                                                                          \
    } while (0)
