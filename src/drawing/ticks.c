#include "drawing/ticks.h"

Ticks ticks_within(Interval range, double wanted) {
    const double rough = (range.high - range.low) / wanted;
    if (!(rough > 0))
        return (Ticks){.step = 1};
    const double power = pow(10, floor(log10(rough)));
    Ticks ticks = {.step = 10 * power};
    for (const double *factor = (const double[]){5, 2, 1, 0}; *factor > 0; factor++)
        if (*factor * power >= 0.7 * rough)
            ticks.step = *factor * power;
    ticks.first = ceil(range.low / ticks.step - 1e-9);
    ticks.count =
        (int)CLAMP(floor(range.high / ticks.step + 1e-9) - ticks.first + 1, 0, 2 * wanted + 2);
    return ticks;
}

static void add_digits(Text *text, double magnitude, int decimals, bool keeps_zeros) {
    text_format(text, "%.*f", decimals, magnitude);
    if (keeps_zeros || decimals == 0 || text->failed)
        return;
    while (text->items[text->count - 1] == '0')
        text->count--;
    text->count -= text->items[text->count - 1] == '.';
    text->items[text->count] = '\0';
}

void text_add_rounded(Text *text, double value, double unit, bool keeps_zeros) {
    static const char times[] = "\xC3\x97";
    const int place = (int)floor(log10(fmax(unit, 1e-300)) + 1e-9);
    const double magnitude = round(fabs(value) / pow(10, place)) * pow(10, place);
    text_add(text, value < 0 && magnitude > 0 ? MINUS_SIGN : "");
    const int exponent = magnitude > 0 ? (int)floor(log10(magnitude) + 1e-9) : 0;
    if (exponent > -5 && (exponent < 6 || place < 5)) {
        add_digits(text, magnitude, CLAMP(-place, 0, 17), keeps_zeros);
        return;
    }
    add_digits(text, magnitude / pow(10, exponent), CLAMP(exponent - place, 0, 17), keeps_zeros);
    text_format(text, "%s10^{%s%d}", times, exponent < 0 ? MINUS_SIGN : "", abs(exponent));
}
