/* cJSON, with faults reported the way that every other reader reports them. */
#pragma once

#include "base/text.h"

#include <cJSON.h>

/* Passes over comments after `#` or two slashes. `name` is for the message. Free the result with
 * cJSON_Delete. */
cJSON *json_parse(const char *name, const char *text, Error *error);

/* Checks the "format" and "version" keys. Either may be absent. */
bool json_check_version(const cJSON *root, const char *format, int newest, Error *error);
