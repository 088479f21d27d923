#include "viewer/panel.h"

#include <stdio.h>

/* In points. A row is a label, then a track and a box, or one wide box. */
enum {
    ROW_HEIGHT = 24,
    TOP = 8,
    MARGIN = 12,
    LABEL_WIDTH = 84,
    BOX_WIDTH = 64,
    GAP = 10,
    ARROW_WIDTH = 26,
    SNAP = 3
};

#define DIM_TEXT RGB(0x9AA4B8)
#define WELL RGB(0x2A3040)
#define TRACK RGB(0x465068)

double panel_width(const Panel *panel) {
    return panel->hidden ? 0 : PANEL_WIDTH;
}

void panel_free(Panel *panel) {
    RELEASE(&panel->controls);
    RELEASE(&panel->marks);
}

static Area value_area(const Window *window, double y) {
    return (Area){window->width - PANEL_WIDTH + MARGIN + LABEL_WIDTH, y + 2,
                  PANEL_WIDTH - 2 * MARGIN - LABEL_WIDTH, ROW_HEIGHT - 4};
}

static Area track_area(const Window *window, double y) {
    Area area = value_area(window, y);
    area.width -= BOX_WIDTH + GAP;
    return area;
}

static double place_on_track(const Control *control, Area track, double value) {
    const double span = control->range.high - control->range.low;
    return track.x +
           track.width * (span > 0 ? CLAMP((value - control->range.low) / span, 0, 1) : 0.5);
}

static bool is_active(const Panel *panel, const Control *control) {
    const Control *active = &panel->active;
    return panel->state != IDLE && control->subject == active->subject &&
           control->option == active->option && control->index == active->index &&
           control->axis == active->axis && strcmp(control->key, active->key) == 0;
}

static void draw_box(const Window *window, Area box, Alignment alignment, const char *text) {
    window_fill(window, box, WELL);
    window_write(window, (Area){box.x + 5, box.y, box.width - 10, box.height}, alignment,
                 PANEL_TEXT, text);
}

static void draw_typing(const Panel *panel, const Window *window, Area box) {
    char text[sizeof panel->typed + 1];
    snprintf(text, sizeof text, "%s|", panel->typed);
    window_fill(window, (Area){box.x - 1, box.y - 1, box.width + 2, box.height + 2}, PANEL_ACCENT);
    draw_box(window, box, ALIGN_LEFT, text);
}

static bool draw_slider(Panel *panel, const Session *session, const Window *window,
                        const Control *control, double y) {
    const Area track = track_area(window, y),
               box = {track.x + track.width + GAP, track.y, BOX_WIDTH, track.height};
    const double middle = y + ROW_HEIGHT / 2.0,
                 knob = place_on_track(is_active(panel, control) ? &panel->active : control, track,
                                       control->value);
    TRY(control_marks(control, session, &panel->marks));
    for (size_t i = 0; i < panel->marks.count; i++)
        window_fill(window,
                    (Area){place_on_track(control, track, panel->marks.items[i].key) - 0.5,
                           middle - 5, 1, 10},
                    DIM_TEXT);
    window_fill(window, (Area){track.x, middle - 1.5, track.width, 3}, TRACK);
    window_fill(window, (Area){knob - 3, middle - 7, 6, 14}, PANEL_ACCENT);
    draw_box(window, box, ALIGN_RIGHT, control->text);
    return true;
}

static bool draw_row(Panel *panel, const Session *session, const Window *window,
                     const Control *control, double y) {
    const Area line = {window->width - PANEL_WIDTH + MARGIN, y, PANEL_WIDTH - 2 * MARGIN,
                       ROW_HEIGHT},
               value = value_area(window, y);
    if (control->kind == ROW_HEADING) {
        window_fill(window, (Area){line.x, y + 3, line.width, 1}, WELL);
        window_write(window, (Area){line.x, y + 3, line.width, ROW_HEIGHT}, ALIGN_LEFT,
                     PANEL_ACCENT, control->label);
        return true;
    }
    if (control->kind == ROW_NOTE) {
        window_write(window, line, ALIGN_LEFT, PANEL_TEXT, control->text);
        return true;
    }
    window_write(window, (Area){line.x, y, LABEL_WIDTH - 2, ROW_HEIGHT}, ALIGN_LEFT, DIM_TEXT,
                 control->label);
    if (panel->state == TYPING && is_active(panel, control)) {
        draw_typing(panel, window, value);
    } else if (control->kind == ROW_SLIDER) {
        return draw_slider(panel, session, window, control, y);
    } else if (control->kind == ROW_SWITCH) {
        window_fill(window, (Area){value.x, y + 5, 30, 14}, TRACK);
        window_fill(window, (Area){value.x + (control->value != 0 ? 16 : 0), y + 5, 14, 14},
                    control->value != 0 ? PANEL_ACCENT : DIM_TEXT);
    } else {
        draw_box(window, value, control->kind == ROW_CHOICE ? ALIGN_CENTER : ALIGN_LEFT,
                 control->text);
        for (int side = 0; side < 2 && control->kind == ROW_CHOICE; side++)
            window_write(window,
                         (Area){value.x + side * (value.width - ARROW_WIDTH), value.y, ARROW_WIDTH,
                                value.height},
                         ALIGN_CENTER, PANEL_ACCENT, side ? ">" : "<");
    }
    return true;
}

bool panel_draw(Panel *panel, const Session *session, const Window *window) {
    if (panel->hidden)
        return true;
    TRY(controls_list(&panel->controls, session));
    const double shown = window->height - ROW_HEIGHT,
                 length = 2 * TOP + ROW_HEIGHT * (double)panel->controls.count,
                 left = window->width - PANEL_WIDTH;
    panel->scroll = fmax(fmin(panel->scroll, length - shown), 0);
    window_fill(window, (Area){left, 0, PANEL_WIDTH, window->height}, PANEL_BACKGROUND);
    for (size_t i = 0; i < panel->controls.count; i++) {
        const double y = TOP + ROW_HEIGHT * (double)i - panel->scroll;
        if (y > -ROW_HEIGHT && y < shown)
            TRY(draw_row(panel, session, window, &panel->controls.items[i], y));
    }
    if (length > shown)
        window_fill(
            window,
            (Area){window->width - 5, shown * panel->scroll / length, 3, shown * shown / length},
            TRACK);
    window_fill(window, (Area){left, shown, PANEL_WIDTH, ROW_HEIGHT}, WELL);
    window_write(window, (Area){left, shown, PANEL_WIDTH, ROW_HEIGHT}, ALIGN_CENTER, DIM_TEXT,
                 "? shows the keys.  Tab hides this panel.");
    return true;
}

static void start_typing(Panel *panel, const Control *control) {
    panel->active = *control;
    panel->state = TYPING;
    panel->typed[0] = '\0';
}

void panel_ask_for_shape(Panel *panel) {
    panel->hidden = false;
    panel->scroll = 0;
    start_typing(panel, &(Control){.subject = ON_SHAPE});
}

static void type(Panel *panel, const char *text) {
    const size_t used = strlen(panel->typed);
    snprintf(panel->typed + used, sizeof panel->typed - used, "%.*s", (int)strcspn(text, "\r\n"),
             text);
}

static void press_key(Panel *panel, Session *session, SDL_Keysym key) {
    if (key.sym == SDLK_RETURN || key.sym == SDLK_KP_ENTER || key.sym == SDLK_ESCAPE)
        panel->state = IDLE;
    if (key.sym == SDLK_RETURN || key.sym == SDLK_KP_ENTER)
        control_set_text(&panel->active, session, panel->typed);
    if (key.sym == SDLK_v && key.mod & KMOD_CTRL) {
        char *pasted = SDL_GetClipboardText();
        type(panel, pasted);
        SDL_free(pasted);
    }
    /* Backspace takes a whole UTF-8 character. */
    for (size_t used = strlen(panel->typed); key.sym == SDLK_BACKSPACE && used-- > 0;) {
        const bool continues = (panel->typed[used] & 0xC0) == 0x80;
        panel->typed[used] = '\0';
        if (!continues)
            break;
    }
}

static void click(Panel *panel, Session *session, const Window *window, double x, double y) {
    const double row = floor((y + panel->scroll - TOP) / ROW_HEIGHT);
    const Area value = value_area(window, 0), track = track_area(window, 0);
    if (!controls_list(&panel->controls, session) || row < 0 ||
        row >= (double)panel->controls.count || y > window->height - ROW_HEIGHT ||
        x < value.x - GAP / 2.0)
        return;
    const Control control = panel->controls.items[(size_t)row];
    const bool on_left_arrow = x < value.x + ARROW_WIDTH,
               on_arrow = on_left_arrow || x > value.x + value.width - ARROW_WIDTH;
    if (control.kind == ROW_SLIDER && x < track.x + track.width + GAP / 2.0) {
        panel->active = control;
        panel->state = DRAGGING;
        panel->pointer_x = x;
        panel->has_moved = true;
    } else if (control.kind == ROW_SWITCH ||
               (control.kind == ROW_CHOICE && (on_arrow || !control.typed))) {
        control_step(&control, session, on_left_arrow ? -1 : 1);
    } else if (control.kind >= ROW_FIELD) {
        start_typing(panel, &control);
    }
}

void panel_apply_drag(Panel *panel, Session *session, const Window *window) {
    if (panel->state != DRAGGING || !panel->has_moved)
        return;
    const Area track = track_area(window, 0);
    const Interval range = panel->active.range;
    const double share = CLAMP((panel->pointer_x - track.x) / track.width, 0, 1);
    control_set_value(&panel->active, session, range.low + share * (range.high - range.low),
                      (range.high - range.low) * SNAP / track.width);
    panel->has_moved = false;
}

bool panel_handle(Panel *panel, Session *session, const Window *window, const SDL_Event *event) {
    const double left = window->width - panel_width(panel), scale = window->mouse_scale;
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_TEXTINPUT:
        if (panel->state != TYPING)
            return false;
        if (event->type == SDL_KEYDOWN)
            press_key(panel, session, event->key.keysym);
        else
            type(panel, event->text.text);
        return true;
    case SDL_MOUSEBUTTONDOWN:
        panel->state = IDLE;
        if (event->button.x * scale >= left && event->button.button == SDL_BUTTON_LEFT)
            click(panel, session, window, event->button.x * scale, event->button.y * scale);
        return event->button.x * scale >= left;
    case SDL_MOUSEMOTION:
        panel->pointer_x = event->motion.x * scale;
        return panel->has_moved = panel->state == DRAGGING;
    case SDL_MOUSEBUTTONUP:
        if (panel->state != DRAGGING)
            return false;
        panel_apply_drag(panel, session, window);
        panel->state = IDLE;
        return true;
    case SDL_MOUSEWHEEL:
        if (panel->hidden || panel->pointer_x < left)
            return false;
        panel->scroll = fmax(panel->scroll - 3.0 * ROW_HEIGHT * event->wheel.preciseY, 0);
        return true;
    default:
        return false;
    }
}
