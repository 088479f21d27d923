#include "scene/color.h"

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

/* Bjorn Ottosson's OKLab, in which equal distances look equally different. */
static void to_oklab(PackedColor color, double lab[3]) {
    static const double cones[3][3] = {{0.4122214708, 0.5363325363, 0.0514459929},
                                       {0.2119034982, 0.6806995451, 0.1073969566},
                                       {0.0883024619, 0.2817188376, 0.6299787005}};
    static const double axes[3][3] = {{0.2104542553, 0.7936177850, -0.0040720468},
                                      {1.9779984951, -2.4285922050, 0.4505937099},
                                      {0.0259040371, 0.7827717662, -0.8086757660}};
    double rgb[4], response[3];
    color_unpack(color, rgb);
    for (int i = 0; i < 3; i++)
        rgb[i] = rgb[i] <= 0.04045 ? rgb[i] / 12.92 : pow((rgb[i] + 0.055) / 1.055, 2.4);
    for (int i = 0; i < 3; i++)
        response[i] = cbrt(vector_dot(cones[i], rgb, 3));
    for (int i = 0; i < 3; i++)
        lab[i] = vector_dot(axes[i], response, 3);
}

bool color_is_dark(PackedColor color) {
    double lab[3];
    to_oklab(color, lab);
    return lab[0] < 0.55;
}

PackedColor color_mix(PackedColor a, PackedColor b, double t) {
    double from[4], to[4];
    color_unpack(a, from);
    color_unpack(b, to);
    vector_mix(from, from, to, t, 4);
    return color_pack(from);
}

enum { STOPS = 9, SAMPLES = 8 * (STOPS - 1) + 1 };

/* In the order of --colormap's choices. Viridis, plasma and magma are by Smith and van der Walt,
 * and cividis by Nunez, Anderton and Renslow. */
static const uint32_t MAPS[][STOPS] = {
    {0x1B2A6B, 0x2D3F9A, 0x564FB3, 0x8A54B0, 0xBC5A9A, 0xE06A78, 0xF38A57, 0xF9B347, 0xF6DF6B},
    {0x14235A, 0x173F7E, 0x175C9A, 0x167AA8, 0x1D97AC, 0x39B2A8, 0x6FC9A4, 0xA9DDA8, 0xE0F0BE},
    {0x440154, 0x472D7B, 0x3B528B, 0x2C728E, 0x21918C, 0x28AE80, 0x5EC962, 0xADDC30, 0xFDE725},
    {0x0D0887, 0x4C02A1, 0x7E03A8, 0xAA2395, 0xCC4778, 0xE66C5C, 0xF89540, 0xFDC527, 0xF0F921},
    {0x000004, 0x1D1147, 0x51127C, 0x832681, 0xB73779, 0xE75263, 0xFC8961, 0xFEC488, 0xFCFDBF},
    {0x00224E, 0x1A386F, 0x434E6C, 0x61656F, 0x7D7C78, 0x9B9476, 0xBCAE6C, 0xDEC958, 0xFEE838},
    {0x101010, 0x2C2C2C, 0x484848, 0x646464, 0x808080, 0x9F9F9F, 0xBEBEBE, 0xDEDEDE, 0xFFFFFF},
};

static PackedColor map_color(int map, double place) {
    const int stop = MIN((int)(place * (STOPS - 1)), STOPS - 2);
    return color_mix(RGB(MAPS[map][stop]), RGB(MAPS[map][stop + 1]), place * (STOPS - 1) - stop);
}

void colormap_fill(PackedColor table[COLORMAP_SIZE], int map, PackedColor background) {
    const Interval lightness =
        color_is_dark(background) ? (Interval){0.5, 0.85} : (Interval){0, 0.80};
    double travelled[SAMPLES] = {0}, previous[3], lab[3];
    Interval usable = EMPTY_INTERVAL;
    for (int i = 0; i < SAMPLES; i++) {
        to_oklab(map_color(map, (double)i / (SAMPLES - 1)), lab);
        travelled[i] = i ? travelled[i - 1] + vector_distance(lab, previous, 3) : 0;
        vector_copy(previous, lab, 3);
        if (lab[0] >= lightness.low && lab[0] <= lightness.high)
            interval_include(&usable, travelled[i]);
    }
    for (int i = 0, sample = 0; i < COLORMAP_SIZE; i++) {
        const double goal = usable.low + (usable.high - usable.low) * i / (COLORMAP_SIZE - 1);
        while (sample < SAMPLES - 2 && travelled[sample + 1] < goal)
            sample++;
        const double within =
            (goal - travelled[sample]) / (travelled[sample + 1] - travelled[sample]);
        table[i] = map_color(map, (sample + within) / (SAMPLES - 1));
    }
}

PackedColor palette_color(size_t index, bool light) {
    static const uint32_t sets[2][8] = {
        {0x332288, 0xCC6677, 0x44AA99, 0xDDCC77, 0x882255, 0x88CCEE, 0x117733, 0xAA4499},
        {0x619EE1, 0xF39E4F, 0x40B3A5, 0xF6DB77, 0xE05B61, 0xA3DFFE, 0x7366BB, 0xFAC0BB},
    };
    return RGB(sets[light][index % LENGTH(sets[0])]);
}
