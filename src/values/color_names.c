#include "values/color_names.h"

#include <stdio.h>

static const struct {
    const char *name;
    PackedColor color;
} NAMED[] = {
    {"white", RGB(0xFFFFFF)},     {"black", RGB(0x000000)},    {"gray", RGB(0x808080)},
    {"grey", RGB(0x808080)},      {"silver", RGB(0xC0C0C0)},   {"lightgray", RGB(0xD3D3D3)},
    {"red", RGB(0xFF0000)},       {"green", RGB(0x008000)},    {"blue", RGB(0x0000FF)},
    {"yellow", RGB(0xFFFF00)},    {"cyan", RGB(0x00FFFF)},     {"magenta", RGB(0xFF00FF)},
    {"lime", RGB(0x00FF00)},      {"orange", RGB(0xFFA500)},   {"purple", RGB(0x800080)},
    {"pink", RGB(0xFFC0CB)},      {"brown", RGB(0xA52A2A)},    {"navy", RGB(0x000080)},
    {"teal", RGB(0x008080)},      {"olive", RGB(0x808000)},    {"maroon", RGB(0x800000)},
    {"gold", RGB(0xFFD700)},      {"crimson", RGB(0xDC143C)},  {"indigo", RGB(0x4B0082)},
    {"violet", RGB(0xEE82EE)},    {"coral", RGB(0xFF7F50)},    {"tomato", RGB(0xFF6347)},
    {"salmon", RGB(0xFA8072)},    {"skyblue", RGB(0x87CEEB)},  {"steelblue", RGB(0x4682B4)},
    {"turquoise", RGB(0x40E0D0)}, {"beige", RGB(0xF5F5DC)},    {"ivory", RGB(0xFFFFF0)},
    {"night", RGB(0x10131C)},     {"transparent", 0x00FFFFFF},
};

bool color_parse(const char *text, PackedColor *color, Error *error) {
    Suggestion suggestion = {.typed = slice_of(text)};
    for (size_t i = 0; i < LENGTH(NAMED); i++) {
        *color = NAMED[i].color;
        if (slice_is(suggestion.typed, NAMED[i].name))
            return true;
        suggestion_offer(&suggestion, NAMED[i].name);
    }
    const char *digits = text + (text[0] == '#');
    const size_t length = strspn(digits, "0123456789abcdefABCDEF");
    if (digits[length] || (length != 3 && length != 6))
        return FAIL_USAGE(error, "expected #rgb, #rrggbb or a name such as navy, found '%s'%s",
                          text, suggestion.hint);
    uint32_t hex = (uint32_t)strtoul(digits, NULL, 16);
    if (length == 3)
        hex = 0x11 * ((hex & 0xF00) << 8 | (hex & 0xF0) << 4 | (hex & 0xF));
    *color = RGB(hex);
    return true;
}

void color_print(char text[8], PackedColor color) {
    snprintf(text, 8, "#%02x%02x%02x", color & 0xFF, color >> 8 & 0xFF, color >> 16 & 0xFF);
}
