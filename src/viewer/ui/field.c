#include "viewer/ui/field.h"

#include <ctype.h>

static const double PADDING = 6;

static bool continues_character(char byte) {
    return (byte & 0xC0) == 0x80;
}

static size_t step_character(const Field *field, size_t at, int step) {
    if (step < 0 ? at == 0 : !field->text[at])
        return at;
    do
        at += (size_t)step;
    while (at > 0 && continues_character(field->text[at]));
    return at;
}

static bool is_in_word(char byte) {
    return isalnum((unsigned char)byte) || byte & 0x80;
}

static size_t step_word(const Field *field, size_t at, int step) {
    for (bool has_begun = false; step < 0 ? at > 0 : field->text[at]; at += (size_t)step) {
        const bool is_letter = is_in_word(field->text[at - (step < 0)]);
        if (has_begun && !is_letter)
            break;
        has_begun |= is_letter;
    }
    return at;
}

void field_type(Field *field, const char *text) {
    const size_t start = MIN(field->caret, field->anchor), end = MAX(field->caret, field->anchor),
                 tail = strlen(field->text + end) + 1;
    size_t length = MIN(strcspn(text, "\r\n"), sizeof field->text - start - tail);
    while (length > 0 && continues_character(text[length]))
        length--;
    memmove(field->text + start + length, field->text + end, tail);
    memcpy(field->text + start, text, length);
    field->caret = field->anchor = start + length;
}

void field_set(Field *field, const char *text) {
    field->text[0] = '\0';
    field->caret = field->anchor = 0;
    field->scroll = 0;
    field_type(field, text);
    field->anchor = 0;
}

SDL_Keycode shortcut_letter(SDL_Keysym key) {
    const bool is_letter_key = key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z;
    return key.sym > 0x7F && is_letter_key ? SDLK_a + (int)(key.scancode - SDL_SCANCODE_A)
                                           : key.sym;
}

static void copy_selection(const Field *field) {
    const size_t start = MIN(field->caret, field->anchor), end = MAX(field->caret, field->anchor);
    char *copy = start < end ? strndup(field->text + start, end - start) : NULL;
    if (copy)
        sdl.SDL_SetClipboardText(copy);
    free(copy);
}

static void press_shortcut(Field *field, SDL_Keycode letter) {
    if (letter == SDLK_a) {
        field->anchor = 0;
        field->caret = strlen(field->text);
    }
    if (letter == SDLK_c || letter == SDLK_x)
        copy_selection(field);
    if (letter == SDLK_x)
        field_type(field, "");
    if (letter == SDLK_v) {
        char *pasted = sdl.SDL_GetClipboardText();
        field_type(field, pasted ? pasted : "");
        sdl.SDL_free(pasted);
    }
}

void field_press(Field *field, SDL_Keysym key) {
    const bool extends = key.mod & KMOD_SHIFT, has_selection = field->caret != field->anchor;
    const int step = key.sym == SDLK_LEFT || key.sym == SDLK_BACKSPACE ? -1 : 1;
    const size_t next =
        (key.mod & KMOD_CTRL ? step_word : step_character)(field, field->caret, step);
    switch (key.sym) {
    case SDLK_BACKSPACE:
    case SDLK_DELETE:
        if (!has_selection)
            field->caret = next;
        field_type(field, "");
        return;
    case SDLK_LEFT:
    case SDLK_RIGHT:
        if (has_selection && !extends)
            field->caret =
                step < 0 ? MIN(field->caret, field->anchor) : MAX(field->caret, field->anchor);
        else
            field->caret = next;
        break;
    case SDLK_HOME:
    case SDLK_END:
        field->caret = key.sym == SDLK_HOME ? 0 : strlen(field->text);
        break;
    default:
        if (key.mod & KMOD_CTRL)
            press_shortcut(field, shortcut_letter(key));
        return;
    }
    if (!extends)
        field->anchor = field->caret;
}

static double offset_of(const Field *field, Pen *pen, size_t at) {
    return pen_text_width(pen, (Slice){field->text, at});
}

void field_point(Field *field, Pen *pen, double x, bool extends) {
    const double wanted = x - field->box.x - PADDING + field->scroll;
    double before = 0;
    for (field->caret = 0; field->text[field->caret];) {
        const size_t next = step_character(field, field->caret, 1);
        const double after = offset_of(field, pen, next);
        if (before + after > 2 * wanted)
            break;
        before = after;
        field->caret = next;
    }
    if (!extends)
        field->anchor = field->caret;
}

void field_draw(Field *field, Pen *pen, Area box, PackedColor backing) {
    const Area inner = area_inset(box, PADDING, 0), clip = pen->clip;
    const double caret = offset_of(field, pen, field->caret),
                 anchor = offset_of(field, pen, field->anchor),
                 whole = offset_of(field, pen, strlen(field->text));
    field->box = box;
    field->scroll =
        fmax(fmin(CLAMP(field->scroll, caret - inner.width, caret), whole - inner.width), 0);
    const double left = inner.x - field->scroll;
    pen_box(pen, area_inset(box, -1, -1), 5, PANEL_ACCENT);
    pen_box(pen, box, 4, backing);
    pen->clip.x = inner.x - 1;
    pen->clip.width = inner.width + 2;
    pen_box(pen,
            (Area){left + fmin(caret, anchor), box.y + 2, fabs(caret - anchor), box.height - 4}, 0,
            RGB(0x3F62A8));
    pen_write(pen, (Area){left, box.y, whole + 2, box.height}, ALIGN_LEFT, PANEL_TEXT, field->text);
    pen_box(pen, (Area){left + caret - 0.5, box.y + 3, 1.5, box.height - 6}, 0, PANEL_TEXT);
    pen->clip = clip;
}
