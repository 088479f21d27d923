#include "viewer/input.h"

#include "os/file.h"

/* The flying keys go by place, not by letter, so that they lie together on any keyboard. */
static const struct {
    SDL_Scancode key;
    Motion motion;
    int sign;
} HELD_KEYS[HELD_KEY_COUNT] = {
    {SDL_SCANCODE_W, FLY_BACK, -1},    {SDL_SCANCODE_S, FLY_BACK, 1},
    {SDL_SCANCODE_A, FLY_RIGHT, -1},   {SDL_SCANCODE_D, FLY_RIGHT, 1},
    {SDL_SCANCODE_SPACE, FLY_UP, 1},   {SDL_SCANCODE_LSHIFT, FLY_UP, -1},
    {SDL_SCANCODE_RSHIFT, FLY_UP, -1}, {SDL_SCANCODE_Q, TURN, -1},
    {SDL_SCANCODE_E, TURN, 1},         {SDL_SCANCODE_DOWN, MOVE_CUT, -1},
    {SDL_SCANCODE_UP, MOVE_CUT, 1},
};

/* For each second that a key is held: shares of the eye's distance, degrees, shares of the cut's
 * extent. */
static const double SPEEDS[MOTION_COUNT] = {0.25, 0.25, 0.4, 45, 0.25};
static const double DEGREES_PER_POINT = 0.35, ZOOM_PER_NOTCH = 1.12;

static const char *const HELP[][2] = {
    {"drag", "orbit"},
    {"Ctrl+drag, right drag", "turn through a higher axis"},
    {"wheel", "zoom"},
    {"W A S D, Space, Shift", "fly"},
    {"F", "fit the shape to the window"},
    {"Q  E", "turn in the current plane"},
    {"Z  X", "previous and next plane"},
    {"C  V", "add and remove a cut"},
    {"Down  Up", "move the last cut"},
    {"Left  Right", "move it to the next vertex level"},
    {"M", "next style"},
    {"P", "pause and play"},
    {",  .", "previous and next frame"},
    {"O", "type a file, expression or equation"},
    {"B  N", "previous and next bundled shape"},
    {"K", "copy and print this view's command"},
    {"G, F12", "save a screenshot"},
    {"R", "reset"},
    {"Tab", "hide and show the panel"},
    {"?, F1", "these keys"},
    {"Esc", "quit"},
};

void input_free(Input *input) {
    settings_free(&input->before_shift);
}

void input_draw_help(const Window *window, Area area) {
    const size_t lines = LENGTH(HELP);
    const double step = fmin(21, (area.height - 20) / (double)lines), width = fmin(450, area.width),
                 height = step * (double)lines + 20;
    const Area sheet = {(area.width - width) / 2, (area.height - height) / 2, width, height};
    window_fill(window, sheet, PANEL_BACKGROUND & 0xF2FFFFFF);
    for (size_t i = 0; i < lines; i++) {
        const double y = sheet.y + 10 + step * (double)i;
        window_write(window, (Area){sheet.x + 8, y, 160, step}, ALIGN_RIGHT, PANEL_ACCENT,
                     HELP[i][0]);
        window_write(window, (Area){sheet.x + 184, y, 300, step}, ALIGN_LEFT, PANEL_TEXT,
                     HELP[i][1]);
    }
}

/* Motion goes by the events' own times, so it does not depend on how long a frame takes. */
static void count_held(Input *input, size_t key, Uint32 now) {
    if (input->held[key] && SDL_TICKS_PASSED(now, input->held_since[key]))
        input->seconds[HELD_KEYS[key].motion] +=
            HELD_KEYS[key].sign * (double)(now - input->held_since[key]) / 1000;
    input->held_since[key] = now;
}

static bool hold(Input *input, const SDL_KeyboardEvent *event) {
    for (size_t key = 0; key < HELD_KEY_COUNT; key++) {
        if (HELD_KEYS[key].key == event->keysym.scancode) {
            count_held(input, key, event->timestamp);
            input->held[key] = event->type == SDL_KEYDOWN;
            return true;
        }
    }
    return false;
}

static void copy_command(Session *session) {
    Text command = {0};
    Error error = {0};
    bool ok = session_command(session, &command);
    if (ok) {
        SDL_SetClipboardText(text_string(&command));
        session_say(session, "Copied: %s", text_string(&command));
        text_add(&command, "\n");
        ok = file_write("-", &command, &error);
    }
    if (!ok)
        session_complain(session, &error);
    text_free(&command);
}

static void step_cut_level(Session *session, int step) {
    const int count = session_view(session)->cut_count;
    if (!count)
        return;
    const Control cut = control_for_cut(session, count - 1);
    const double span = cut.range.high - cut.range.low;
    KeyedList marks = {0};
    double goal = control_marks(&cut, session, &marks) && marks.count
                      ? cut.value
                      : cut.value + step * span / 50;
    for (size_t i = 0; i < marks.count && goal == cut.value; i++) {
        const double level = marks.items[step > 0 ? i : marks.count - 1 - i].key;
        goal = (level - cut.value) * step > 1e-5 * span ? level : goal;
    }
    RELEASE(&marks);
    control_set_value(&cut, session, goal, 1e-9 * span);
}

/* The keys that are one edit. */
static void edit_by_key(Session *session, SDL_Keycode key) {
    const int cuts = session_view(session)->cut_count;
    bool made = session_begin_edit(session);
    if (key == SDLK_c || key == SDLK_v)
        made = made && edit_cut_count(session, cuts + (key == SDLK_c ? 1 : -1));
    else if (key == SDLK_n || key == SDLK_b)
        made = made && edit_step_shape(session, key == SDLK_n ? 1 : -1);
    else if (key == SDLK_r)
        made = made && edit_reset(session);
    else if (key == SDLK_f)
        edit_free_cameras(session);
    else
        return;
    session->frame = key == SDLK_r ? 0 : session->frame;
    session_commit(session, made);
}

static void press(Input *input, Session *session, Panel *panel, SDL_Keycode key) {
    const int n = session_view(session)->dimension;
    const Control style = control_for_option(session, OPT_STYLE);
    switch (key) {
    case SDLK_ESCAPE:
        input->quit = !input->shows_help;
        input->shows_help = false;
        break;
    case SDLK_F1:
        input->shows_help ^= true;
        break;
    case SDLK_TAB:
        panel->hidden ^= true;
        break;
    case SDLK_z:
    case SDLK_x:
        session_step_plane(session, key == SDLK_x ? 1 : -1);
        session_say(session, "Q and E turn in the plane %s%s", axis_name(session->plane[0], n),
                    axis_name(session->plane[1], n));
        break;
    case SDLK_LEFT:
    case SDLK_RIGHT:
        step_cut_level(session, key == SDLK_RIGHT ? 1 : -1);
        break;
    case SDLK_m:
        control_step(&style, session, 1);
        break;
    case SDLK_p:
        session_pause(session, !session->paused);
        break;
    case SDLK_COMMA:
    case SDLK_PERIOD:
        session->paused = true;
        session_seek(session, floor(session->frame) + (key == SDLK_PERIOD ? 1 : -1));
        break;
    case SDLK_k:
        copy_command(session);
        break;
    case SDLK_g:
    case SDLK_F12:
        session_screenshot(session);
        break;
    default:
        edit_by_key(session, key);
    }
}

static void key_down(Input *input, Session *session, Panel *panel, const SDL_KeyboardEvent *event) {
    const SDL_Keycode key = event->keysym.sym;
    if ((key == SDLK_LSHIFT || key == SDLK_RSHIFT) && !event->repeat &&
        !settings_copy(&input->before_shift, &session->flags))
        settings_clear(&input->before_shift);
    if (event->keysym.mod & (KMOD_CTRL | KMOD_ALT | KMOD_GUI))
        input->quit = event->keysym.mod & KMOD_CTRL && (key == SDLK_q || key == SDLK_w);
    else if (!hold(input, event) && (!event->repeat || key == SDLK_COMMA || key == SDLK_PERIOD) &&
             !(event->keysym.mod & KMOD_SHIFT))
        press(input, session, panel, key);
}

/* Shift flies down, but one that was pressed to type a question mark was not meant to. */
static void toggle_help(Input *input, Session *session) {
    input->shows_help ^= true;
    memset(input->held, 0, sizeof input->held);
    input->seconds[FLY_UP] = 0;
    if (input->before_shift.count)
        session_commit(session, settings_copy(&session->edit, &input->before_shift));
}

void input_handle(Input *input, Session *session, Panel *panel, const Window *window,
                  const SDL_Event *event) {
    switch (event->type) {
    case SDL_KEYDOWN:
        key_down(input, session, panel, &event->key);
        break;
    case SDL_KEYUP:
        hold(input, &event->key);
        if (!(event->key.keysym.mod & KMOD_SHIFT))
            settings_clear(&input->before_shift);
        break;
    case SDL_TEXTINPUT:
        /* As text, so that the "o" is not also the first letter of the name. */
        if (strcmp(event->text.text, "o") == 0)
            panel_ask_for_shape(panel);
        if (strcmp(event->text.text, "?") == 0)
            toggle_help(input, session);
        break;
    case SDL_MOUSEBUTTONDOWN:
        input->drag =
            event->button.button == SDL_BUTTON_RIGHT || SDL_GetModState() & (KMOD_CTRL | KMOD_ALT)
                ? TWISTING
                : ORBITING;
        break;
    case SDL_MOUSEBUTTONUP:
        input->drag = NO_DRAG;
        break;
    case SDL_MOUSEMOTION:
        if (input->drag != NO_DRAG)
            vector_add_scaled(input->drag == ORBITING ? input->orbit : input->twist,
                              (double[]){-event->motion.xrel, event->motion.yrel},
                              DEGREES_PER_POINT * window->mouse_scale, 2);
        break;
    case SDL_MOUSEWHEEL:
        input->wheel += event->wheel.preciseY;
        break;
    case SDL_DROPFILE:
        session_commit(session,
                       session_begin_edit(session) && edit_open(session, event->drop.file));
        SDL_free(event->drop.file);
        break;
    default:
        /* SDL_QUIT waits for the last window, and OpenGL has a hidden one. */
        input->quit |= event->type == SDL_QUIT || (event->type == SDL_WINDOWEVENT &&
                                                   event->window.event == SDL_WINDOWEVENT_CLOSE);
    }
}

static bool move_cut(Session *session, double share) {
    const int cut = session_view(session)->cut_count - 1;
    if (cut < 0 || share == 0)
        return true;
    Interval extent;
    Digits level;
    const double now = session_cut_level(session, cut, &extent), span = extent.high - extent.low,
                 goal = now + share * span;
    digits_round(level, CLAMP(goal, extent.low, extent.high),
                 goal < extent.low || goal > extent.high ? 0 : 1e-4 * span);
    return edit_cut_level(session, cut, level);
}

bool input_apply(Input *input, Session *session, Uint32 now) {
    bool any_held = false;
    for (size_t key = 0; key < HELD_KEY_COUNT; key++) {
        count_held(input, key, now);
        any_held |= input->held[key];
    }
    double moves[MOTION_COUNT];
    for (int i = 0; i < MOTION_COUNT; i++)
        moves[i] = input->seconds[i] * SPEEDS[i];
    const bool moved = vector_length(moves, MOTION_COUNT) + vector_length(input->orbit, 2) +
                           vector_length(input->twist, 2) >
                       0;
    const int n = session_view(session)->dimension,
              through = MAX(session->plane[0], session->plane[1]) > 2
                            ? MAX(session->plane[0], session->plane[1])
                            : n - 1;
    if (moved || input->wheel != 0)
        session_commit(
            session, session_begin_edit(session) &&
                         (!moved || (vector_length(moves, 3) > 0 ? edit_pin_cameras
                                                                 : edit_steady_cameras)(session)) &&
                         edit_zoom(session, pow(ZOOM_PER_NOTCH, input->wheel)) &&
                         edit_move_camera(session, input->orbit, moves) &&
                         edit_turn(session, session->plane[0], session->plane[1], moves[TURN]) &&
                         edit_turn(session, 0, through, input->twist[0]) &&
                         edit_turn(session, 1, through, input->twist[1]) &&
                         move_cut(session, moves[MOVE_CUT]));
    memset(input->seconds, 0, sizeof input->seconds);
    input->orbit[0] = input->orbit[1] = input->twist[0] = input->twist[1] = input->wheel = 0;
    return any_held;
}
