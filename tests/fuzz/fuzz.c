/* The libFuzzer target. NDVIEW_PARSER says which parser it feeds. */
#include "parsers.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *parser = getenv("NDVIEW_PARSER");
    Error error = {0};
    parser_try(parser ? parser : "any", (Slice){size ? (const char *)data : "", size}, &error);
    return 0;
}
