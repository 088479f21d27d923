#include "export/packing.h"

bool deflate_begin(struct isal_zstream *stream) {
    enum { FIRST_BYTES = 16 };
    if (stream->avail_in <= FIRST_BYTES)
        return true;
    const uint32_t rest = stream->avail_in - FIRST_BYTES;
    const uint16_t is_last = stream->end_of_stream;
    stream->avail_in = FIRST_BYTES;
    stream->end_of_stream = false;
    stream->flush = SYNC_FLUSH;
    const bool ok = isal_deflate(stream) == COMP_OK;
    stream->avail_in += rest;
    stream->end_of_stream = is_last;
    stream->flush = NO_FLUSH;
    return ok;
}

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
    isal_deflate_init(&stream);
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
    ok = ok && deflate_begin(&stream) && isal_deflate(&stream) == COMP_OK &&
         stream.internal_state.state == ZSTATE_END;
    packed->count = stream.total_out;
    RELEASE(&scratch);
    return ok;
}
