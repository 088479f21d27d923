/* Compression and base 64, for pictures and web pages. */
#pragma once

#include "base/text.h"

#include <isa-l/igzip_lib.h>

/* Compresses the first few bytes of a new stream, which has its input and room for output. Without
 * this the result would now and then depend on the stream's address: ISA-L's fast loop hashes a
 * stale register if it is the one to take the first byte. It leaves so short a piece to another. */
bool deflate_begin(struct isal_zstream *stream);

void text_add_base64(Text *text, const Text *bytes);

/* Replaces `packed`. ISA-L takes no constant input, but leaves `bytes` as they are. */
bool gzip_pack(Text *packed, Text *bytes);
