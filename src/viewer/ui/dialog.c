#include "viewer/ui/dialog.h"

#include "export/destination.h"
#include "export/outputs.h"
#include "os/file.h"

#include <ctype.h>
#include <stdio.h>
#include <strings.h>

enum { WIDTH = 560, ITEM_HEIGHT = 23, HEAD_HEIGHT = 72, PADDING = 12, MOST_SHOWN = 20 };

void dialog_free(Dialog *dialog) {
    name_list_free(&dialog->list);
}

static int item_count(const Dialog *dialog) {
    return (int)MIN(strings_count(&dialog->list.names), strings_count(&dialog->list.notes));
}

static const char *item_name(const Dialog *dialog, int index) {
    return strings_get(&dialog->list.names, (size_t)index);
}

static const char *describe_kind(const OutputKind *kind) {
    if (kind->codec)
        return "film";
    if (kind->write_timeline)
        return strcmp(kind->name, "scene") == 0 ? "all these settings" : "page to turn and cut";
    if (kind->write_lattice)
        return "shape";
    if (kind->write_model)
        return kind->model_use == MODEL_PRINT ? "3-D print" : "3-D model";
    return kind->write_image ? "picture" : "vector figure";
}

/* The typed name with each ending, unless it may be on its way into a folder. */
static bool list_endings(Dialog *dialog) {
    const char *typed = dialog->field.text;
    const OutputKind *own = output_kind_of_path(typed);
    const char *name = path_file_name(typed);
    const size_t stem =
        own ? strlen(typed) - strlen(own->ending) : (size_t)(name - typed) + strcspn(name, ".");
    Text paths = {0}, item = {0};
    strings_clear(&dialog->list.names);
    strings_clear(&dialog->list.notes);
    paths_complete(&paths, typed);
    bool ok = true;
    for (const char *path = NULL; ok && (path = paths_next(&paths, path));)
        if (string_ends_with(path, "/"))
            ok = strings_add(&dialog->list.names, slice_of(path)) &&
                 strings_add(&dialog->list.notes, slice_of("folder"));
    for (const OutputKind *kind = OUTPUT_KINDS; ok && kind->name && name[0]; kind++) {
        text_clear(&item);
        text_format(&item, "%.*s%s", (int)stem, typed, kind->ending);
        ok = strings_add(&dialog->list.names, slice_of(text_string(&item))) &&
             strings_add(&dialog->list.notes, slice_of(describe_kind(kind)));
    }
    text_free(&paths);
    text_free(&item);
    return ok;
}

/* Enter takes the first match only if that just completes what was typed. */
static void search(Dialog *dialog) {
    const char *typed = dialog->field.text;
    const bool is_listed = dialog->kind == DIALOG_OPEN
                               ? catalogue_search(&dialog->list, typed, true)
                               : list_endings(dialog);
    const bool completes = is_listed && dialog->kind == DIALOG_OPEN && typed[0] &&
                           !file_exists(typed) &&
                           strncasecmp(item_name(dialog, 0), typed, strlen(typed)) == 0;
    dialog->current = completes ? 0 : -1;
    dialog->first_shown = 0;
    dialog->is_confirming = false;
}

void dialog_ask_to_open(Dialog *dialog) {
    dialog->kind = DIALOG_OPEN;
    field_set(&dialog->field, "");
    search(dialog);
}

void dialog_ask_to_save(Dialog *dialog, const Ui *ui, const char *ending) {
    const char *shape = path_file_name(text_string(&ui->snapshot.shape_name));
    char name[96];
    size_t length = 0;
    for (const char *c = shape; *c && *c != '.' && length < 48; c++)
        if (isalnum((unsigned char)*c) || *c == '_' || *c & 0x80)
            name[length++] = *c;
        else if (length && name[length - 1] != '-')
            name[length++] = '-';
    length -= length && name[length - 1] == '-';
    snprintf(name + length, sizeof name - length, "%s%s", length ? "" : "ndview", ending);
    dialog->kind = DIALOG_SAVE;
    field_set(&dialog->field, name);
    dialog->field.caret = strlen(name) - strlen(ending);
    search(dialog);
}

static void open_name(Dialog *dialog, Ui *ui, const char *name) {
    snprintf(dialog->walked, sizeof dialog->walked, "%s", name);
    dialog->walked_serial = ui_send(ui, (Request){.kind = REQUEST_OPEN}, name);
}

void dialog_walk(Dialog *dialog, Ui *ui, int step) {
    /* From one that is still being opened, or could not be, it goes on all the same. */
    const bool is_on_the_way = ui->snapshot.answered < dialog->walked_serial ||
                               ui->snapshot.refused == dialog->walked_serial;
    const char *now =
        is_on_the_way && dialog->walked[0] ? dialog->walked : text_string(&ui->snapshot.shape_name);
    if (!catalogue_search(&dialog->list, dialog->search, false))
        return;
    if (item_count(dialog) < 2 && !catalogue_search(&dialog->list, "", false))
        return;
    const int count = item_count(dialog);
    int place = step > 0 ? -1 : 0;
    for (int i = 0; i < count; i++)
        if (strcmp(item_name(dialog, i), now) == 0)
            place = i;
    dialog->is_walking = true;
    if (count)
        open_name(dialog, ui, item_name(dialog, (place + step + count) % count));
}

static void fill_in(Dialog *dialog, const char *name) {
    field_set(&dialog->field, name);
    dialog->field.anchor = dialog->field.caret;
    search(dialog);
}

static void accept(Dialog *dialog, Ui *ui) {
    char name[PATH_MAX];
    const char *chosen =
                   dialog->current < 0 ? dialog->field.text : item_name(dialog, dialog->current),
               *home = getenv("HOME");
    const bool is_at_home = home && strncmp(chosen, "~/", 2) == 0;
    snprintf(name, sizeof name, "%s%s", is_at_home ? home : "", chosen + is_at_home);
    if (string_ends_with(name, "/")) {
        fill_in(dialog, name);
        return;
    }
    if (dialog->kind == DIALOG_SAVE && destination_exists(name) && !dialog->is_confirming) {
        fill_in(dialog, name);
        dialog->is_confirming = true;
        return;
    }
    if (name[0] && dialog->kind == DIALOG_OPEN) {
        snprintf(dialog->search, sizeof dialog->search, "%s",
                 dialog->current < 0 ? "" : dialog->field.text);
        dialog->is_walking = false;
        open_name(dialog, ui, name);
    } else if (name[0]) {
        ui_send(ui, (Request){.kind = REQUEST_EXPORT}, name);
    }
    dialog->kind = DIALOG_CLOSED;
}

static void move_mark(Dialog *dialog, int step) {
    dialog->current = CLAMP(dialog->current + step, -1, item_count(dialog) - 1);
    dialog->first_shown = CLAMP(dialog->first_shown, dialog->current - dialog->shown_count + 1,
                                MAX(dialog->current, 0));
    dialog->is_confirming = false;
}

/* Whoever types a dot just before it is about to type an ending of their own. */
static void drop_offered_ending(Field *field) {
    char *rest = field->text + MAX(field->caret, field->anchor);
    const OutputKind *kind = output_kind_of_path(field->text);
    if (kind && strcmp(rest, kind->ending) == 0)
        *rest = '\0';
}

static void edit_text(Dialog *dialog, const SDL_Event *event) {
    const uint64_t before = hash_bytes(0, dialog->field.text, strlen(dialog->field.text) + 1);
    if (event->type == SDL_TEXTINPUT && dialog->kind == DIALOG_SAVE && event->text.text[0] == '.')
        drop_offered_ending(&dialog->field);
    if (event->type == SDL_TEXTINPUT)
        field_type(&dialog->field, event->text.text);
    else
        field_press(&dialog->field, event->key.keysym);
    if (hash_bytes(0, dialog->field.text, strlen(dialog->field.text) + 1) != before)
        search(dialog);
}

static void press(Dialog *dialog, Ui *ui, const SDL_Event *event) {
    const SDL_Keycode key = event->key.keysym.sym;
    if (key == SDLK_ESCAPE)
        dialog->kind = DIALOG_CLOSED;
    else if (key == SDLK_RETURN || key == SDLK_KP_ENTER)
        accept(dialog, ui);
    else if (key == SDLK_TAB && item_count(dialog))
        fill_in(dialog, item_name(dialog, MAX(dialog->current, 0)));
    else if (key == SDLK_UP || key == SDLK_DOWN)
        move_mark(dialog, key == SDLK_UP ? -1 : 1);
    else if (key == SDLK_PAGEUP || key == SDLK_PAGEDOWN)
        move_mark(dialog, key == SDLK_PAGEUP ? -dialog->shown_count : dialog->shown_count);
    else
        edit_text(dialog, event);
}

static void click(Dialog *dialog, Ui *ui) {
    const Widget *widget = ui_find_widget(ui);
    if (!ui_is_over(ui, dialog->area)) {
        dialog->kind = DIALOG_CLOSED;
    } else if (ui_is_over(ui, dialog->field.box)) {
        field_point(&dialog->field, &ui->pen, ui->pointer[0], false);
    } else if (widget && widget->kind == WIDGET_ITEM) {
        dialog->is_confirming &=
            strcmp(item_name(dialog, (int)widget->index), dialog->field.text) == 0;
        dialog->current = (int)widget->index;
        accept(dialog, ui);
    }
}

bool dialog_handle(Dialog *dialog, Ui *ui, const SDL_Event *event) {
    TRY(dialog->kind != DIALOG_CLOSED);
    switch (event->type) {
    case SDL_KEYDOWN:
        press(dialog, ui, event);
        return true;
    case SDL_TEXTINPUT:
        edit_text(dialog, event);
        return true;
    case SDL_MOUSEBUTTONDOWN:
        click(dialog, ui);
        return true;
    case SDL_MOUSEMOTION:
        if (event->motion.state & SDL_BUTTON_LMASK && ui_is_over(ui, dialog->field.box))
            field_point(&dialog->field, &ui->pen, ui->pointer[0], true);
        return true;
    case SDL_MOUSEWHEEL:
        dialog->first_shown -= 3 * event->wheel.y;
        return true;
    default:
        return false;
    }
}

static void draw_item(const Dialog *dialog, Ui *ui, int index, Area line) {
    const char *name = item_name(dialog, index),
               *note = strings_get(&dialog->list.notes, (size_t)index);
    Area left = area_inset(line, 6, 0), right = left;
    /* A path needs nearly all the room. */
    right.width = strchr(name, '/') ? 60 : 0.38 * left.width;
    right.x += left.width - right.width;
    left.width -= right.width + 6;
    if (index == dialog->current || ui_is_over(ui, line))
        pen_box(&ui->pen, line, 4, index == dialog->current ? PANEL_TRACK : PANEL_WELL);
    pen_write(&ui->pen, left, ALIGN_LEFT, PANEL_TEXT, name);
    pen_write(&ui->pen, right, ALIGN_RIGHT, PANEL_DIM_TEXT, note);
    ui_add_widget(ui, (Widget){WIDGET_ITEM, line, (size_t)index}, "item ", name, note);
}

void dialog_draw(Dialog *dialog, Ui *ui) {
    if (dialog->kind == DIALOG_CLOSED)
        return;
    const char *title = dialog->kind == DIALOG_OPEN
                            ? "Open a name, a file, an expression or an equation. Tab completes."
                            : "Save as. The ending says what kind of file it is.";
    if (dialog->is_confirming)
        title = "That file exists. Enter replaces it, and Esc keeps it.";
    const int fitting = (int)((ui->window.height - HEAD_HEIGHT - 4 * PADDING) / ITEM_HEIGHT);
    dialog->shown_count = MIN(item_count(dialog), CLAMP(fitting, 1, MOST_SHOWN));
    dialog->first_shown = CLAMP(dialog->first_shown, 0, item_count(dialog) - dialog->shown_count);
    const double width = fmin(WIDTH, ui->window.width - 2 * PADDING);
    dialog->area = (Area){(ui->window.width - width) / 2, 2 * PADDING, width,
                          HEAD_HEIGHT + dialog->shown_count * ITEM_HEIGHT + PADDING / 2.0};
    const Area room = area_inset(dialog->area, PADDING, 0);
    pen_box(&ui->pen, area_inset(dialog->area, -1, -1), 9, PANEL_TRACK);
    pen_box(&ui->pen, dialog->area, 8, PANEL_BACKGROUND);
    ui_add_widget(ui, (Widget){WIDGET_LABEL, dialog->area, 0}, "dialog", "", title);
    pen_write(&ui->pen, (Area){room.x, room.y + 8, room.width, 22}, ALIGN_LEFT,
              dialog->is_confirming ? PANEL_ACCENT : PANEL_DIM_TEXT, title);
    field_draw(&dialog->field, &ui->pen, (Area){room.x, room.y + 36, room.width, 27}, PANEL_WELL);
    ui_add_widget(ui, (Widget){WIDGET_LABEL, dialog->field.box, 0}, "dialog field", "",
                  dialog->field.text);
    for (int i = 0; i < dialog->shown_count; i++)
        draw_item(dialog, ui, dialog->first_shown + i,
                  (Area){room.x, room.y + HEAD_HEIGHT + i * ITEM_HEIGHT, room.width, ITEM_HEIGHT});
}
