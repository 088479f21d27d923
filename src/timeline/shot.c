#include "timeline/shot.h"

#include "drawing/framing.h"
#include "drawing/steps.h"
#include "figure/caption.h"

/* Once the stored sections take this many bytes, a framing cuts only what it needs itself. */
static const size_t MOST_STORED = (size_t)64 << 20;

struct ShotPlayer {
    ResolvedView resolved;
    DrawingSteps steps;
    Text caption;
};

void shot_free(Shot *shot) {
    settings_free(&shot->settings);
    section_store_free(&shot->store);
}

static bool visit_each(const Settings *settings, SettingVisitor *visit, void *context) {
    for (size_t i = 0; i < settings->count; i++)
        TRY(visit(&settings->items[i], context));
    return true;
}

bool shot_visit_settings(const Shot *shot, SettingVisitor *visit, void *context) {
    TRY(visit_each(&shot->settings, visit, context));
    for (size_t i = 0; i < shot->keyframes->count; i++)
        TRY(visit_each(&shot->keyframes->items[i].settings, visit, context));
    for (size_t i = 0; i < shot->passes->count; i++)
        TRY(visit_each(&shot->passes->items[i].settings, visit, context));
    return true;
}

ShotPlayer *shot_player_create(void) {
    return calloc(1, sizeof(ShotPlayer));
}

void shot_player_free(ShotPlayer *player) {
    if (!player)
        return;
    resolved_view_free(&player->resolved);
    drawing_steps_free(&player->steps);
    text_free(&player->caption);
    free(player);
}

static ViewRequest request_view(const Shot *shot, double frame, Purpose purpose) {
    const Clock clock = {frame, shot->frames, settings_flag(&shot->settings, OPT_BOUNCE)};
    return (ViewRequest){.settings = &shot->settings,
                         .keyframes = shot->keyframes,
                         .time = clock_progress(clock) * shot->duration,
                         .clock = clock,
                         .shapes = shot->shapes,
                         .cut_shapes = purpose == FOR_COUNTING ? shot->shapes : shot->drawn,
                         .purpose = purpose,
                         .font_size = shot->font_size,
                         .moves = shot->moves,
                         .is_picture = shot->is_picture,
                         .is_draft = shot->is_draft,
                         .textures = shot->textures,
                         .width = shot->width,
                         .height = shot->height,
                         .store = &shot->store};
}

const View *shot_check(ShotPlayer *player, const Shot *shot, double frame, Purpose purpose,
                       Error *error) {
    const ViewRequest request = request_view(shot, frame, purpose);
    return view_resolve(&player->resolved, &request, error) ? &player->resolved.view : NULL;
}

static bool cut(ShotPlayer *player, const Shot *shot, double frame, Purpose purpose,
                Sections *sections, Error *error) {
    TRY(drawing_steps_prepare(&player->steps, shot->shape_count));
    ViewRequest request = request_view(shot, frame, purpose);
    request.slicers = player->steps.slicers;
    return view_resolve(&player->resolved, &request, error) &&
           drawing_steps_cut(&player->steps, &player->resolved.view, request.cut_shapes, purpose,
                             &shot->store, sections, error);
}

const ResolvedView *shot_resolve(ShotPlayer *player, const Shot *shot, double frame, Error *error) {
    Sections sections;
    if (cut(player, shot, frame, FOR_PICTURE, &sections, error))
        return &player->resolved;
    resolved_view_blame(&player->resolved, error);
    return NULL;
}

static bool write_caption(ShotPlayer *player, const Shot *shot, double frame, Error *error) {
    const ResolvedView *resolved = &player->resolved;
    const char *pattern = settings_given(&resolved->settings, OPT_CAPTION);
    CaptionFacts facts = {&resolved->view, shot->drawn[0],     NULL, clock_t_value(resolved->clock),
                          shot->frames,    shot->start + frame};
    if (pattern && caption_needs_counts(pattern))
        TRY(facts.counted =
                drawing_steps_count(&player->steps, facts.view, shot->shapes[0], error));
    text_clear(&player->caption);
    caption_fill(&player->caption, pattern ? pattern : "", &facts);
    return !player->caption.failed;
}

bool shot_play(ShotPlayer *player, const Shot *shot, double frame, Purpose purpose,
               ShotFrame *result, Error *error) {
    *result = (ShotFrame){.shot = shot, .resolved = &player->resolved};
    if (!cut(player, shot, frame, purpose, &result->sections, error))
        return resolved_view_blame(&player->resolved, error);
    if (purpose == FOR_COUNTING)
        return true;
    result->projection = projector_run(player->steps.projector, &player->resolved.view,
                                       &result->sections, &shot->framing, purpose, error);
    if (!result->projection)
        return resolved_view_blame(&player->resolved, error);
    if (purpose != FOR_PICTURE)
        return true;
    TRY(result->drawing = drawing_make(player->steps.drawing_maker, result->projection));
    TRY(write_caption(player, shot, frame, error));
    result->caption = text_string(&player->caption);
    return true;
}

typedef struct {
    ShotPlayer *player;
    Shot *shot;
    Purpose purpose;
    double last_stored; /* frame */
} Sampling;

static bool sample(void *context, double frame, bool needs_faces, const View **view,
                   Sections *sections, Error *error) {
    Sampling *sampling = context;
    Shot *shot = sampling->shot;
    const bool is_stored = frame <= sampling->last_stored || shot->store.size < MOST_STORED;
    const Purpose purpose = is_stored || needs_faces ? sampling->purpose : FOR_FRAMING;
    *view = &sampling->player->resolved.view;
    TRY(cut(sampling->player, shot, frame, purpose, sections, error));
    if (!is_stored)
        return true;
    sampling->last_stored = fmax(sampling->last_stored, frame);
    for (int i = 0; i < sections->count; i++)
        TRY(slicer_keep(sampling->player->steps.slicers[i], &shot->store));
    return true;
}

bool shot_fit(ShotPlayer *player, Shot *shot, Purpose purpose, Error *error) {
    Sampling sampling = {player, shot, purpose, -1};
    size_t weight = 0;
    for (int i = 0; i < shot->shape_count; i++)
        weight += (shot->drawn[i]->bounds ? 20 * bounds_count(shot->drawn[i]->bounds) : 0) +
                  lattice_count(&shot->drawn[i]->lattice, 0) +
                  lattice_count(&shot->drawn[i]->lattice, 1);
    const FramingRequest request = {
        .shape = shot->drawn[0],
        .weight = weight,
        .frames = shot->frames,
        .moves = settings_animate(&shot->settings) || shot->keyframes->count,
        .has_keyframes = shot->keyframes->count,
        .may_be_subdivided = settings_given(&shot->settings, OPT_PROJECT),
        .sample = sample,
        .context = &sampling,
    };
    return framing_fit(&shot->framing, &request, error) ||
           resolved_view_blame(&player->resolved, error);
}
