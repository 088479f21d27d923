/* Libraries that are loaded only when they are first needed, and then stay. */
#pragma once

#include "base/error.h"

/* For a struct that holds a pointer to each of a library's functions, under its own name. */
/* NOLINTNEXTLINE(bugprone-macro-parentheses): it declares a name */
#define DECLARE_FUNCTION(name) __typeof__(name) *name;

void *shared_library_open(const char *file, Error *error);

/* Sets the pointer at `function`, or else the error. With no library it does nothing. */
void shared_library_find(void *library, const char *name, void *function, Error *error);
