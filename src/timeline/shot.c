#include "timeline/shot.h"

#include "drawing/framing.h"

/* Once the stored sections take this many bytes, a framing cuts only what it needs itself. */
static const size_t MOST_STORED = (size_t)64 << 20;

struct ShotPlayer {
    ResolvedView resolved;
    Slicer *slicer;
    Projector *projector;
    DrawingMaker *drawing_maker;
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
    ShotPlayer *player = calloc(1, sizeof *player);
    if (player && (player->slicer = slicer_create()) && (player->projector = projector_create()) &&
        (player->drawing_maker = drawing_maker_create()))
        return player;
    shot_player_free(player);
    return NULL;
}

void shot_player_free(ShotPlayer *player) {
    if (!player)
        return;
    resolved_view_free(&player->resolved);
    slicer_free(player->slicer);
    projector_free(player->projector);
    drawing_maker_free(player->drawing_maker);
    free(player);
}

static ViewRequest request_view(const Shot *shot, double frame) {
    const Clock clock = {frame, shot->frames, settings_flag(&shot->settings, OPT_BOUNCE)};
    return (ViewRequest){.settings = &shot->settings,
                         .keyframes = shot->keyframes,
                         .time = clock_progress(clock) * shot->duration,
                         .clock = clock,
                         .shape = shot->shape,
                         .textures = shot->textures,
                         .width = shot->width,
                         .height = shot->height,
                         .store = &shot->store};
}

const View *shot_check(ShotPlayer *player, const Shot *shot, double frame, Error *error) {
    const ViewRequest request = request_view(shot, frame);
    return view_resolve(&player->resolved, &request, error) ? &player->resolved.view : NULL;
}

static const CrossSection *cut(ShotPlayer *player, const Shot *shot, double frame, Purpose purpose,
                               Error *error) {
    ViewRequest request = request_view(shot, frame);
    request.slicer = player->slicer;
    request.purpose = purpose;
    if (!view_resolve(&player->resolved, &request, error))
        return NULL;
    const View *view = &player->resolved.view;
    SectionRequest section = styling_request_section(view, shot->shape, purpose);
    section.store = &shot->store;
    return slicer_cut(player->slicer, shot->shape, view, section, error);
}

bool shot_play(ShotPlayer *player, const Shot *shot, double frame, Purpose purpose,
               ShotFrame *result, Error *error) {
    *result =
        (ShotFrame){shot, &player->resolved, .section = cut(player, shot, frame, purpose, error)};
    if (!result->section)
        return resolved_view_blame(&player->resolved, error);
    if (purpose == FOR_COUNTING)
        return true;
    result->projection = projector_run(player->projector, &player->resolved.view, result->section,
                                       &shot->framing, purpose, error);
    if (!result->projection)
        return resolved_view_blame(&player->resolved, error);
    if (purpose == FOR_PICTURE)
        TRY(result->drawing = drawing_make(player->drawing_maker, result->projection));
    return true;
}

typedef struct {
    ShotPlayer *player;
    Shot *shot;
    Purpose purpose;
    double last_stored; /* frame */
} Sampler;

static bool sample(void *context, double frame, bool needs_faces, const View **view,
                   const CrossSection **section, Error *error) {
    Sampler *sampler = context;
    Shot *shot = sampler->shot;
    const bool is_stored = frame <= sampler->last_stored || shot->store.size < MOST_STORED;
    const Purpose purpose = is_stored || needs_faces ? sampler->purpose : FOR_FRAMING;
    *view = &sampler->player->resolved.view;
    TRY(*section = cut(sampler->player, shot, frame, purpose, error));
    if (!is_stored)
        return true;
    sampler->last_stored = fmax(sampler->last_stored, frame);
    return slicer_keep(sampler->player->slicer, &shot->store);
}

bool shot_fit(ShotPlayer *player, Shot *shot, Purpose purpose, Error *error) {
    Sampler sampler = {player, shot, purpose, -1};
    const FramingRequest request = {
        .shape = shot->shape,
        .frames = shot->frames,
        .moves = settings_animate(&shot->settings) || shot->keyframes->count,
        .has_keyframes = shot->keyframes->count,
        .may_be_subdivided = settings_given(&shot->settings, OPT_PROJECT),
        .sample = sample,
        .context = &sampler,
    };
    return framing_fit(&shot->framing, &request, error) ||
           resolved_view_blame(&player->resolved, error);
}
