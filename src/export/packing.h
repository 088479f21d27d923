/* The two encodings in which a web page holds bytes. */
#pragma once

#include "base/text.h"

void text_add_base64(Text *text, const Text *bytes);

/* Replaces `packed`. ISA-L takes no constant input, but leaves `bytes` as they are. */
bool gzip_pack(Text *packed, Text *bytes);
