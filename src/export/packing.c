#include "export/packing.h"

#include <isa-l/igzip_lib.h>

void text_add_base64(Text *text, const Text *bytes) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < bytes->count; at += 3) {
        const size_t length = MIN(bytes->count - at, 3);
        uint8_t three[3] = {0};
        memcpy(three, bytes->items + at, length);
        const uint32_t bits = (uint32_t)three[0] << 16 | (uint32_t)three[1] << 8 | three[2];
        char four[4] = "====";
        for (size_t i = 0; i <= length; i++)
            four[i] = digits[bits >> (18 - 6 * i) & 63];
        text_append(text, four, sizeof four);
    }
}

bool gzip_pack(Text *packed, Text *bytes) {
    Bytes scratch = {0};
    struct isal_zstream stream = {0};
    isal_deflate_stateless_init(&stream);
    bool ok = FILL(&scratch, ISAL_DEF_LVL2_DEFAULT, 0) &&
              RESIZE(packed, bytes->count + bytes->count / 8 + 1024);
    stream.gzip_flag = IGZIP_GZIP;
    stream.level = 2;
    stream.level_buf = scratch.items;
    stream.level_buf_size = (uint32_t)scratch.count;
    stream.next_in = (uint8_t *)bytes->items;
    stream.avail_in = (uint32_t)bytes->count;
    stream.next_out = (uint8_t *)packed->items;
    stream.avail_out = (uint32_t)packed->count;
    stream.end_of_stream = 1;
    ok = ok && isal_deflate_stateless(&stream) == COMP_OK;
    packed->count = stream.total_out;
    RELEASE(&scratch);
    return ok;
}
