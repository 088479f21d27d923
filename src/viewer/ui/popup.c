#include "viewer/ui/popup.h"

#include "values/color_names.h"

enum { ITEM_HEIGHT = 22, PADDING = 5, SHADES_HEIGHT = 110, HUES_HEIGHT = 14 };

void popup_free(Popup *popup) {
    strings_free(&popup->choices);
}

static PackedColor color_from(double hue, double saturation, double brightness) {
    double rgba[4] = {[3] = 1};
    for (int k = 0; k < 3; k++) {
        const double sixths = fmod(5 - 2 * k + 6 * hue, 6);
        rgba[k] = brightness * (1 - saturation * CLAMP(MIN(sixths, 4 - sixths), 0, 1));
    }
    return color_pack(rgba);
}

static void take_color(Popup *popup, PackedColor color) {
    double rgba[4];
    color_unpack(color, rgba);
    int top = 0;
    for (int k = 1; k < 3; k++)
        top = rgba[k] > rgba[top] ? k : top;
    const double spread = rgba[top] - fmin(fmin(rgba[0], rgba[1]), rgba[2]);
    popup->brightness = rgba[top];
    popup->saturation = spread > 0 ? spread / rgba[top] : 0;
    popup->hue =
        spread > 0 ? fmod(6 + 2 * top + (rgba[(top + 1) % 3] - rgba[(top + 2) % 3]) / spread, 6) / 6
                   : 0;
}

void popup_open(Popup *popup, const Ui *ui, const Control *control, Area anchor) {
    const Controls *controls = &ui->snapshot.controls;
    strings_clear(&popup->choices);
    *popup = (Popup){true, *control, popup->choices, anchor, .current = -1};
    for (uint32_t i = 0; i < control->choices.count && popup->is_open; i++) {
        const char *word = strings_get(&controls->words, control->choices.first + i);
        popup->is_open = strings_add(&popup->choices, slice_of(word));
        if (strcmp(word, control_text(controls, control)) == 0)
            popup->current = (int)i;
    }
    take_color(popup, control->color);
}

static PackedColor shade_at(const void *context, double across, double down) {
    const Popup *popup = context;
    return color_from(popup->hue, across, 1 - down);
}

static PackedColor hue_at(const void *context, double across, double down) {
    (void)context;
    (void)down;
    return color_from(across, 1, 1);
}

static void draw_ring(Pen *pen, double x, double y, PackedColor inside) {
    const Area spot = {x, y, 0, 0};
    pen_box(pen, area_inset(spot, -6, -6), 6, RGB(0x000000));
    pen_box(pen, area_inset(spot, -5, -5), 5, RGB(0xFFFFFF));
    pen_box(pen, area_inset(spot, -3, -3), 3, inside);
}

static void draw_picker(Popup *popup, Ui *ui, Area room) {
    const Area shades = {room.x, room.y, room.width, SHADES_HEIGHT},
               hues = {room.x, room.y + SHADES_HEIGHT + PADDING, room.width, HUES_HEIGHT};
    pen_shade(&ui->pen, shades, shade_at, popup);
    pen_shade(&ui->pen, hues, hue_at, NULL);
    draw_ring(&ui->pen, shades.x + popup->saturation * shades.width,
              shades.y + (1 - popup->brightness) * shades.height,
              color_from(popup->hue, popup->saturation, popup->brightness));
    draw_ring(&ui->pen, hues.x + popup->hue * hues.width, hues.y + hues.height / 2,
              color_from(popup->hue, 1, 1));
    ui_add_widget(ui, (Widget){WIDGET_SHADES, shades, 0}, "shades", "", "");
    ui_add_widget(ui, (Widget){WIDGET_HUES, hues, 0}, "hues", "", "");
}

static void draw_item(const Popup *popup, Ui *ui, int index, Area line) {
    const char *word = strings_get(&popup->choices, (size_t)index);
    PackedColor color = 0;
    if (index == popup->current || ui_is_over(ui, line))
        pen_box(&ui->pen, line, 4, index == popup->current ? PANEL_TRACK : PANEL_WELL);
    if (popup->control.kind == ROW_COLOR && color_parse(word, &color, &(Error){0}))
        pen_box(&ui->pen, (Area){line.x + line.width - 22, line.y + 4, 16, 14}, 3, color);
    pen_write(&ui->pen, area_inset(line, 6, 0), ALIGN_LEFT, PANEL_TEXT, word);
    ui_add_widget(ui, (Widget){WIDGET_ITEM, line, (size_t)index}, "choice ", word, word);
}

void popup_draw(Popup *popup, Ui *ui) {
    if (!popup->is_open)
        return;
    const int count = (int)strings_count(&popup->choices);
    const double picker =
        popup->control.kind == ROW_COLOR ? SHADES_HEIGHT + HUES_HEIGHT + 2 * PADDING : 0;
    const int shown =
        MIN(count, MAX((int)((ui->window.height - picker - 4 * PADDING) / ITEM_HEIGHT), 1));
    const double height = picker + shown * ITEM_HEIGHT + 2 * PADDING;
    const Area anchor = popup->anchor;
    popup->first_shown = CLAMP(popup->first_shown, 0, count - shown);
    popup->area = (Area){
        anchor.x, fmax(fmin(anchor.y + anchor.height + 2, ui->window.height - height - 2), 0),
        anchor.width, height};
    pen_box(&ui->pen, area_inset(popup->area, -1, -1), 6, PANEL_TRACK);
    pen_box(&ui->pen, popup->area, 5, PANEL_RAISED);
    ui_add_widget(ui, (Widget){WIDGET_LABEL, popup->area, 0}, "popup", "", popup->control.name);
    const Area room = area_inset(popup->area, PADDING, PADDING);
    if (picker > 0)
        draw_picker(popup, ui, room);
    for (int i = 0; i < shown; i++)
        draw_item(popup, ui, popup->first_shown + i,
                  (Area){room.x, room.y + picker + i * ITEM_HEIGHT, room.width, ITEM_HEIGHT});
}

static void choose(Popup *popup, Ui *ui, int index) {
    if (index >= 0)
        ui_send(ui, (Request){.kind = REQUEST_SET, .control = popup->control},
                strings_get(&popup->choices, (size_t)index));
    popup->is_open = false;
}

static void drag_picker(Popup *popup, Ui *ui) {
    const Area area = popup->held.area;
    const double across = CLAMP((ui->pointer[0] - area.x) / area.width, 0, 1);
    if (popup->held.kind == WIDGET_HUES) {
        popup->hue = across;
    } else {
        popup->saturation = across;
        popup->brightness = 1 - CLAMP((ui->pointer[1] - area.y) / area.height, 0, 1);
    }
    char text[8];
    color_print(text, color_from(popup->hue, popup->saturation, popup->brightness));
    popup->current = -1;
    ui_send(ui, (Request){.kind = REQUEST_SET, .is_continuous = true, .control = popup->control},
            text);
}

static void click(Popup *popup, Ui *ui) {
    const Widget *widget = ui_find_widget(ui);
    if (!widget || !ui_is_over(ui, popup->area)) {
        popup->is_open = false;
    } else if (widget->kind == WIDGET_ITEM) {
        choose(popup, ui, (int)widget->index);
    } else if (widget->kind == WIDGET_SHADES || widget->kind == WIDGET_HUES) {
        popup->held = *widget;
        drag_picker(popup, ui);
    }
}

static void press(Popup *popup, Ui *ui, SDL_Keycode key) {
    const int count = (int)strings_count(&popup->choices);
    if (key == SDLK_ESCAPE)
        popup->is_open = false;
    if (key == SDLK_RETURN || key == SDLK_KP_ENTER)
        choose(popup, ui, popup->current);
    if (count && (key == SDLK_UP || key == SDLK_DOWN)) {
        popup->current = CLAMP(popup->current + (key == SDLK_UP ? -1 : 1), 0, count - 1);
        popup->first_shown = popup->current - (int)(popup->area.height / ITEM_HEIGHT / 2);
    }
}

bool popup_handle(Popup *popup, Ui *ui, const SDL_Event *event) {
    TRY(popup->is_open);
    switch (event->type) {
    case SDL_KEYDOWN:
        press(popup, ui, event->key.keysym.sym);
        return true;
    case SDL_MOUSEBUTTONDOWN:
        click(popup, ui);
        return true;
    case SDL_MOUSEMOTION:
        if (popup->held.kind != WIDGET_LABEL)
            drag_picker(popup, ui);
        return true;
    case SDL_MOUSEBUTTONUP:
        popup->held = (Widget){0};
        return false;
    case SDL_MOUSEWHEEL:
        popup->first_shown -= 2 * event->wheel.y;
        return true;
    default:
        return false;
    }
}
