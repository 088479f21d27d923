#include "scene/show.h"

#include "base/file.h"
#include "scene/framing.h"

/* Beyond this, sorting a mesh's cells into types takes long and tells nothing. */
enum { MOST_TYPED_CELLS = 200000 };

void show_free(Show *show) {
    for (size_t i = 0; i < show->shots.count; i++)
        settings_free(&show->shots.items[i].settings);
    RELEASE(&show->shots);
    settings_free(&show->settings);
    script_free(&show->script);
}

static void yield_settings(Settings *settings, const Settings *flags, bool keep_length) {
    for (size_t i = settings->count; i-- > 0;) {
        const Setting *setting = &settings->items[i];
        const bool is_length = setting->id == OPT_FRAMES || setting->id == OPT_DURATION;
        bool overridden = false;
        for (size_t k = 0; k < flags->count; k++)
            overridden |= settings_compete(setting, &flags->items[k]);
        if (overridden && !(keep_length && is_length))
            settings_remove_at(settings, i);
    }
}

/* A flag wins over the scene wherever the scene says the same thing. */
static void yield_to_flags(Script *script, const Settings *flags) {
    for (size_t i = 0; i < script->keyframes.count; i++)
        yield_settings(&script->keyframes.items[i].settings, flags, false);
    for (size_t i = 0; i < script->passes.count; i++) {
        Settings *settings = &script->passes.items[i].settings;
        for (size_t k = 0; k < flags->count; k++)
            if (flags->items[k].id == OPT_SET)
                yield_settings(settings, &(Settings){.items = &flags->items[k], .count = 1}, false);
    }
    for (size_t i = 0; i < script->shots.count; i++) {
        yield_settings(&script->shots.items[i].settings, flags, true);
        yield_to_flags(&script->shots.items[i], flags);
    }
}

static bool read_size(Show *show, Error *error) {
    const char *text = settings_text(&show->settings, OPT_SIZE);
    char *end = NULL;
    const long width = strtol(text, &end, 10),
               height = *end == 'x' || *end == 'X' ? strtol(end + 1, &end, 10) : width;
    if (*end || MIN(width, height) < 1 || MAX(width, height) > MAX_SIDE)
        return FAIL_USAGE(
            error,
            "--size: expected WIDTHxHEIGHT, each from 1 to the limit of %d pixels, found '%s'",
            MAX_SIDE, text);
    show->width = (int)width;
    show->height = (int)height;
    return true;
}

static bool add_shot(Show *show, const Script *own) {
    const Script *scene = &show->script;
    TRY(PUSH(&show->shots,
             (Shot){
                 .keyframes = own->keyframes.count ? &own->keyframes : &scene->keyframes,
                 .passes = own->passes.count ? &own->passes : &scene->passes,
                 .width = show->width,
                 .height = show->height,
             }));
    Settings *settings = &show->shots.items[show->shots.count - 1].settings;
    TRY(settings_copy(settings, &show->settings));
    if (own == scene)
        return true;
    settings_remove(settings, OPT_FRAMES);
    settings_remove(settings, OPT_DURATION);
    return settings_override(settings, &own->settings);
}

/* The length that `settings` give, or else `fallback`. */
static bool read_seconds(const Show *show, const Settings *settings, double fallback,
                         double *seconds, Error *error) {
    TRY(clock_setting(STILL, settings, OPT_DURATION, seconds, error));
    if (settings_given(settings, OPT_FRAMES))
        *seconds = settings_whole(settings, OPT_FRAMES) / show->fps;
    else if (!settings_given(settings, OPT_DURATION) && fallback > 0)
        *seconds = fallback;
    return true;
}

static bool set_length(Show *show, double seconds, bool plays, Error *error) {
    const Settings *settings = &show->settings;
    TRY(read_seconds(show, settings, seconds, &seconds, error));
    const bool told =
        settings_given(settings, OPT_FRAMES) || settings_given(settings, OPT_DURATION);
    const double frames = told || plays ? fmax(round(seconds * show->fps), 1) : 1;
    if (frames > MAX_FRAMES)
        return FAIL_USAGE(error, "%.0f frames are past the limit of a million", frames);
    show->frames = (int)frames;
    return true;
}

static double last_key_time(const Shot *shot) {
    return shot->keyframes->count ? shot->keyframes->items[shot->keyframes->count - 1].time : 0;
}

/* With --to, both shots run the whole length, so that a spin carries on through the transition. */
static bool lay_out_one_or_two(Show *show, const ShowNeeds *needs, Error *error) {
    const char *second = settings_given(&show->settings, OPT_TO);
    if (!second && settings_given(&show->settings, OPT_TRANSITION))
        return FAIL_USAGE(error, "--transition needs a second shape: add --to SHAPE");
    TRY(add_shot(show, &show->script) && (!second || add_shot(show, &show->script)));
    Shot *shots = show->shots.items;
    const bool moves = second || shots->keyframes->count || settings_animate(&show->settings) ||
                       settings_given(&show->settings, OPT_EFFECT);
    TRY(set_length(show, last_key_time(shots), needs->timed || (needs->interactive && moves),
                   error));
    for (size_t i = 0; i < show->shots.count; i++) {
        shots[i].frames = show->frames;
        /* Keyframes keep their places within the scene's own length, however flags stretch it. */
        TRY(read_seconds(show, &show->script.settings,
                         shots->keyframes->count ? last_key_time(shots) : show->frames / show->fps,
                         &shots[i].duration, error));
    }
    if (!second)
        return true;
    double seconds = 0;
    TRY(clock_setting(STILL, &show->settings, OPT_TRANSITION_DURATION, &seconds, error));
    const double last = show->frames - 1,
                 length = isnan(seconds) ? last / 3 : fmin(seconds * show->fps, last);
    shots[1].entered_after = (int)floor((last - length) / 2);
    shots[1].entered_by =
        MAX(show->frames - 1 - shots[1].entered_after, shots[1].entered_after + 1);
    settings_remove(&shots[1].settings, OPT_IMPLICIT);
    return settings_put(&shots[1].settings, OPT_SHAPE, slice_of(second));
}

static bool read_overlap(const Shot *shot, double *seconds, Error *error) {
    TRY(clock_setting(STILL, &shot->settings, OPT_TRANSITION_DURATION, seconds, error));
    *seconds = !isnan(*seconds)                                  ? *seconds
               : settings_given(&shot->settings, OPT_TRANSITION) ? 1
                                                                 : 0;
    *seconds = fmin(*seconds, fmin(shot[-1].duration, shot->duration) / 2);
    return true;
}

/* A transition overlaps the end of one shot with the start of the next. */
static bool lay_out_shots(Show *show, const ShowNeeds *needs, Error *error) {
    if (settings_given(&show->settings, OPT_TO))
        return FAIL_USAGE(error, "--to makes a film of two shots, and this scene has its own");
    double total = 0, overlap = 0;
    for (size_t i = 0; i < show->script.shots.count; i++) {
        TRY(add_shot(show, &show->script.shots.items[i]));
        Shot *shot = &show->shots.items[i];
        TRY(read_seconds(show, &shot->settings, last_key_time(shot), &shot->duration, error));
        TRY(i == 0 || read_overlap(shot, &overlap, error));
        total += shot->duration - overlap;
    }
    TRY(set_length(show, total, needs->timed || needs->interactive, error));
    const double rate = show->frames / total;
    double end = 0;
    for (Shot *shot = show->shots.items; shot < show->shots.items + show->shots.count; shot++) {
        overlap = 0;
        TRY(shot == show->shots.items || read_overlap(shot, &overlap, error));
        shot->start = (int)lround((end - overlap) * rate);
        shot->entered_after = MAX(shot->start - 1, 0);
        shot->entered_by = (int)lround(end * rate);
        end += shot->duration - overlap;
        shot->frames = MAX((int)lround(end * rate) - shot->start, 1);
    }
    return true;
}

typedef struct {
    int shape_rank, section_rank, cut_count;
    bool types, tints;
    uint64_t hidden_types;
} Wants;

/* Tries the settings at both ends and around each keyframe, so that faults show before any work. */
static bool find_wants(const Shot *shot, Stage *stage, Wants *wants, Error *error) {
    const size_t keys = shot->keyframes->count;
    const Settings *settings = &shot->settings;
    for (size_t i = 0; i < 2 * keys + 3; i++) {
        const double *ends = (const double[]){0, 0.5, 1};
        const double time =
            i < 3 ? ends[i] * shot->duration : shot->keyframes->items[(i - 3) / 2].time;
        const double share = shot->duration > 0 ? fmin(time / shot->duration, 1) : 0;
        const double frame =
            share * (settings_flag(settings, OPT_BOUNCE) ? shot->frames / 2.0 : shot->frames - 1);
        TRY(stage_read(stage, shot,
                       i % 2 ? floor(frame) : fmin(frame + 1e-6 * (i >= 3), shot->frames - 1),
                       error));
        const View *view = &stage->view;
        wants->cut_count = MAX(wants->cut_count, view->cut_count);
        wants->section_rank = MAX(wants->section_rank, stage->look.top_rank);
        for (int k = 0; k < view->turn_count; k++)
            wants->shape_rank = MAX(wants->shape_rank, view->turns[k].first);
        wants->types |= stage->look.color_by == BY_TYPE || view->hidden_types;
        wants->tints |= stage->look.color_by == BY_CELL;
        wants->hidden_types |= view->hidden_types;
    }
    wants->shape_rank =
        MIN(MAX(wants->shape_rank, wants->section_rank + wants->cut_count), MAX_DIMENSION);
    return true;
}

/* Each cut takes a rank, and what is left must have edges, or faces for a style that shows them. */
static int least_rank_needed(const Settings *settings) {
    int rank = 1 + settings_whole(settings, OPT_CUTS);
    for (size_t i = 0; i < settings->count; i++)
        rank += settings->items[i].id == OPT_CUT;
    return MIN(rank + (settings_choice(settings, OPT_STYLE) >= STYLE_SOLID), MAX_DIMENSION);
}

/* How many ranks a picture needs depends on its style, and that on the shape: so the edges are
 * built first, and the rest if they turn out to be wanted. */
static bool prepare_shot(Shot *shot, Shelf *shelf, Stage *stage, const ShowNeeds *needs,
                         Error *error) {
    TRY(shelf_check_size(&shot->settings, least_rank_needed(&shot->settings), error));
    TRY(shot->shape = shelf_open(shelf, &shot->settings, needs->whole ? MAX_DIMENSION : 1,
                                 needs->observer, error));
    const bool whole = needs->whole || (needs->interactive && shot->shape->lattice.dimension <= 6);
    Wants wants = {.section_rank = whole ? MAX_DIMENSION : 1};
    TRY(find_wants(shot, stage, &wants, error));
    Shape *shape = shelf_open(shelf, &shot->settings, wants.shape_rank, needs->observer, error);
    TRY(shot->shape = shape);
    TRY(observer_begin(needs->observer, wants.cut_count ? "cutting" : "preparing", error));
    TRY(!wants.cut_count || shape_prepare_cuts(shape, wants.section_rank + wants.cut_count - 1));
    const bool listed = needs->types && !shape->curved &&
                        lattice_count(&shape->lattice, shape->cell_rank) <= MOST_TYPED_CELLS;
    TRY(!(listed || (wants.types && needs->pictures)) || shape_prepare_types(shape));
    if ((needs->measures || needs->lattices) && wants.cut_count)
        TRY(shape_prepare_crossing(shape));
    if (needs->measures && shape->lattice.has_open_part)
        observer_warn(
            needs->observer,
            "--measure: part of the file does not close and bounds nothing, so the volume is %s",
            shape->rank < shape->lattice.dimension ? "that of the surface" : "that of the rest");
    if (!needs->pictures)
        return true;
    if (shape->types.types.count < 64 && wants.hidden_types >> shape->types.types.count)
        return FAIL_USAGE(error, "--hide: the shape's cell types are numbered from 1 to %zu",
                          shape->types.types.count);
    return (!wants.tints || shape_prepare_tints(shape)) && framing_fit(shot, stage, error);
}

/* A fault in a value is found only once it meets the shape. It is the scene's if no flag gave it.
 */
static void blame_scene(const Settings *flags, Error *error) {
    const char *scene = settings_given(flags, OPT_SCENE);
    if (!scene || strncmp(error->message, "--", 2) != 0)
        return;
    const OptionId id = option_find((Slice){error->message + 2, strcspn(error->message + 2, " :")},
                                    &(Suggestion){0});
    if (id == OPTION_COUNT || settings_given(flags, id))
        return;
    error->usage = false;
    error_prefix(error, "%s", scene);
}

bool show_open(Show *show, const Settings *flags, Shelf *shelf, const ShowNeeds *needs,
               Error *error) {
    const char *scene = settings_given(flags, OPT_SCENE);
    TRY(!scene || shelf_read_scene(shelf, scene, &show->script, error));
    yield_to_flags(&show->script, flags);
    TRY(settings_copy(&show->settings, &show->script.settings) &&
        settings_override(&show->settings, flags));
    TRY(read_size(show, error) &&
        clock_setting(STILL, &show->settings, OPT_FPS, &show->fps, error));
    TRY(show->script.shots.count ? lay_out_shots(show, needs, error)
                                 : lay_out_one_or_two(show, needs, error));
    Stage *stage = stage_create();
    bool ok = stage != NULL;
    for (size_t i = 0; ok && i < show->shots.count; i++) {
        ok = prepare_shot(&show->shots.items[i], shelf, stage, needs, error);
        if (!ok)
            blame_scene(flags, error);
        if (!ok && show->script.shots.count)
            error_prefix(error, "in shot %zu", i + 1);
    }
    stage_free(stage);
    if (needs->interactive)
        observer_end(needs->observer);
    return ok;
}

static bool uses_shape(const Shape *shape, const void *context) {
    const Show *show = context;
    for (size_t i = 0; i < show->shots.count; i++)
        if (show->shots.items[i].shape == shape)
            return true;
    return false;
}

void show_tidy_shelf(const Show *show, Shelf *shelf) {
    shelf_tidy(shelf, uses_shape, show);
}

bool show_frame_range(const Show *show, int *first, int *last, Error *error) {
    const char *range = settings_given(&show->settings, OPT_FRAME_RANGE);
    char *end = NULL;
    const long from = range ? strtol(range, &end, 10) : 0;
    const long to = !range ? show->frames - 1
                    : strncmp(end, "..", 2) == 0 && end > range && end[2]
                        ? strtol(end + 2, &end, 10)
                        : from;
    if (range && (*end || from < 0 || to < from || to >= show->frames))
        return FAIL_USAGE(error, "--frame-range: expected A..B within the frames 0..%d, found '%s'",
                          show->frames - 1, range);
    *first = (int)from;
    *last = (int)to;
    return true;
}

void show_print_frame(const Show *show, int frame, Text *command) {
    if (show->frames > 1)
        text_format(command, " --frames %d --frame-range %d..%d", show->frames, frame, frame);
}

bool show_is_plain(const Show *show) {
    return !show->script.keyframes.count && !show->script.passes.count && !show->script.shots.count;
}

void show_list_inputs(const Show *show, Text *paths) {
    for (size_t i = 0; i < show->shots.count; i++) {
        const Shot *shot = &show->shots.items[i];
        text_append(paths, shot->shape->inputs.items, shot->shape->inputs.count);
        for (const Setting *setting = shot->settings.items;
             setting && setting < shot->settings.items + shot->settings.count; setting++) {
            const char *value = setting->id == OPT_SET && strchr(setting->value, '=')
                                    ? strchr(setting->value, '=') + 1
                                    : setting->value;
            if (setting->id == OPT_SCENE || setting->id == OPT_TEXTURE ||
                (setting->id == OPT_SET && string_ends_with(value, ".png")))
                paths_add(paths, value);
        }
    }
}

bool moment_find(Moment *moment, const Show *show, double frame) {
    const Shot *shot = &show->shots.items[show->shots.count - 1];
    while (shot > show->shots.items && frame <= shot->entered_after)
        shot--;
    moment->count = shot > show->shots.items && frame < shot->entered_by ? 2 : 1;
    moment->progress = moment->count == 2 ? (frame - shot->entered_after) /
                                                (shot->entered_by - shot->entered_after)
                                          : 0;
    moment->seconds = frame / show->fps;
    for (int i = 0; i < moment->count; i++) {
        moment->shots[i] = shot - (moment->count - 1 - i);
        moment->frames[i] = CLAMP(frame - moment->shots[i]->start, 0, moment->shots[i]->frames);
        TRY(moment->stages[i] || (moment->stages[i] = stage_create()));
    }
    return true;
}

bool moment_draw(Moment *moment, const Show *show, double frame, Error *error) {
    TRY(moment_find(moment, show, frame));
    for (int i = 0; i < moment->count; i++)
        TRY(stage_draw(moment->stages[i], moment->shots[i], moment->frames[i], error));
    return true;
}

void moment_free(Moment *moment) {
    stage_free(moment->stages[0]);
    stage_free(moment->stages[1]);
    *moment = (Moment){0};
}
