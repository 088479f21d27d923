/* The libFuzzer target. NDVIEW_PARSER says which parser it feeds. */
#include "base/file.h"
#include "parsers.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *parser = getenv("NDVIEW_PARSER");
    Text text = {0};
    Error error = {0};
    text_append(&text, data, size);
    if (file_prepare_text("input", &text, &error))
        parser_try(parser ? parser : "any", text_string(&text), &error);
    text_free(&text);
    return 0;
}
