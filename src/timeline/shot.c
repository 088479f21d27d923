#include "timeline/shot.h"

#include "drawing/framing.h"
#include "figure/caption.h"

/* Once the stored sections take this many bytes, a framing cuts only what it needs itself. */
static const size_t MOST_STORED = (size_t)64 << 20;

struct ShotPlayer {
    ResolvedView resolved;
    Slicer *slicers[MAX_SHAPES];
    Slicer *counter; /* for a caption */
    Text caption;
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
    if (player && (player->projector = projector_create()) &&
        (player->drawing_maker = drawing_maker_create()))
        return player;
    shot_player_free(player);
    return NULL;
}

void shot_player_free(ShotPlayer *player) {
    if (!player)
        return;
    resolved_view_free(&player->resolved);
    for (int i = 0; i < MAX_SHAPES; i++)
        slicer_free(player->slicers[i]);
    slicer_free(player->counter);
    text_free(&player->caption);
    projector_free(player->projector);
    drawing_maker_free(player->drawing_maker);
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
                CrossSections *sections, Error *error) {
    for (int i = 0; i < shot->shape_count; i++)
        if (!player->slicers[i])
            TRY(player->slicers[i] = slicer_create());
    ViewRequest request = request_view(shot, frame, purpose);
    request.slicers = player->slicers;
    TRY(view_resolve(&player->resolved, &request, error));
    const View *view = &player->resolved.view;
    sections->count = shot->shape_count;
    for (int i = 0; i < sections->count; i++) {
        SectionRequest section = styling_request_section(view, i, request.cut_shapes[i], purpose);
        section.store = &shot->store;
        TRY(sections->items[i] =
                slicer_cut(player->slicers[i], request.cut_shapes[i], view, section, error));
    }
    return true;
}

const ResolvedView *shot_resolve(ShotPlayer *player, const Shot *shot, double frame, Error *error) {
    CrossSections sections;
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
    if (pattern && caption_needs_counts(pattern)) {
        if (!player->counter)
            TRY(player->counter = slicer_create());
        const SectionRequest whole =
            styling_request_section(facts.view, 0, shot->shapes[0], FOR_COUNTING);
        const CrossSection *counted =
            slicer_cut(player->counter, shot->shapes[0], facts.view, whole, error);
        TRY(counted);
        facts.counted = counted->lattice;
    }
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
    result->projection = projector_run(player->projector, &player->resolved.view, &result->sections,
                                       &shot->framing, purpose, error);
    if (!result->projection)
        return resolved_view_blame(&player->resolved, error);
    if (purpose != FOR_PICTURE)
        return true;
    TRY(result->drawing = drawing_make(player->drawing_maker, result->projection));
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
                   CrossSections *sections, Error *error) {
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
        TRY(slicer_keep(sampling->player->slicers[i], &shot->store));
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
