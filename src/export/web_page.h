/* Writes a page that turns and cuts the shape in a browser. */
#pragma once

#include "timeline/timeline.h"

enum { MOST_PAGE_ELEMENTS = 500000 };

/* `still` was opened from the flags as for a picture. */
bool web_page_write(Text *file, const Timeline *still, const Settings *flags,
                    const Observer *observer, Error *error);
