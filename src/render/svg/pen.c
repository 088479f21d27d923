#include "render/svg/pen.h"

void pen_add_color(Pen *pen, const char *name, const char *opacity_name, Float4 color) {
    const PackedColor packed = float4_to_color(color);
    text_format(pen->text, " %s=\"#%02x%02x%02x\"", name, packed & 0xFF, packed >> 8 & 0xFF,
                packed >> 16 & 0xFF);
    if (packed >> 24 != 0xFF)
        text_format(pen->text, " %s=\"%.3g\"", opacity_name, color[3]);
}

unsigned pen_add_gradient(Pen *pen, const double from[2], const double to[2], const Float4 *colors,
                          int count) {
    text_format(pen->text,
                "<linearGradient id=\"%s%u\" gradientUnits=\"userSpaceOnUse\" x1=\"%.2f\" "
                "y1=\"%.2f\" x2=\"%.2f\" y2=\"%.2f\">",
                pen->prefix, pen->gradient_count, from[0], from[1], to[0], to[1]);
    for (int i = 0; i < count; i++) {
        text_format(pen->text, "<stop offset=\"%.3g\"", (double)i / (count - 1));
        pen_add_color(pen, "stop-color", "stop-opacity", colors[i]);
        text_add(pen->text, "/>");
    }
    text_add(pen->text, "</linearGradient>\n");
    return pen->gradient_count++;
}

float color_spread(Float4 a, Float4 b) {
    return fmaxf(fmaxf(fabsf(a[0] - b[0]), fabsf(a[1] - b[1])),
                 fmaxf(fabsf(a[2] - b[2]), fabsf(a[3] - b[3])));
}
