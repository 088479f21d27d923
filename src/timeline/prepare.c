#include "timeline/prepare.h"

#include "drawing/styles/table.h"
#include "shapes/open.h"

/* Beyond this, sorting a mesh's cells into types takes long and tells nothing. */
enum { MOST_TYPED_CELLS = 200000 };

typedef struct {
    int shape_rank, section_rank, cut_count;
    bool types, tints;
    uint64_t hidden_types;
} Wants;

/* Tries the settings at both ends and around each keyframe, so that faults show before any work. */
static bool find_wants(const Shot *shot, ShotPlayer *player, Wants *wants, Error *error) {
    const size_t keys = shot->keyframes->count;
    const Settings *settings = &shot->settings;
    for (size_t i = 0; i < 2 * keys + 3; i++) {
        const double *ends = (const double[]){0, 0.5, 1};
        const double time =
            i < 3 ? ends[i] * shot->duration : shot->keyframes->items[(i - 3) / 2].time;
        const double share = shot->duration > 0 ? fmin(time / shot->duration, 1) : 0;
        const double frame =
            share * (settings_flag(settings, OPT_BOUNCE) ? shot->frames / 2.0 : shot->frames - 1);
        const View *view = shot_check(
            player, shot, i % 2 ? floor(frame) : fmin(frame + 1e-6 * (i >= 3), shot->frames - 1),
            error);
        TRY(view);
        const ColorBy color_by = styling_choose(view, shot->shape, FOR_PICTURE).color_by;
        wants->cut_count = MAX(wants->cut_count, view->cut_count);
        wants->section_rank = MAX(wants->section_rank,
                                  styling_request_section(view, shot->shape, FOR_PICTURE).top_rank);
        for (int k = 0; k < view->turn_count; k++)
            wants->shape_rank = MAX(wants->shape_rank, view->turns[k].first);
        wants->types |= color_by == BY_TYPE || view->appearance.hidden_types;
        wants->tints |= color_by == BY_CELL;
        wants->hidden_types |= view->appearance.hidden_types;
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
    const int style = settings_choice(settings, OPT_STYLE);
    rank += style > 0 && style_at((size_t)style - 1)->faces != FACES_NONE;
    return MIN(rank, MAX_DIMENSION);
}

typedef struct {
    Textures *textures;
    Error *error;
} Loader;

static bool load_picture(const Setting *setting, void *context) {
    const Loader *loader = context;
    const char *path = setting_picture(setting);
    return !path || textures_load(loader->textures, path, loader->error);
}

static bool prepare_shape(Shape *shape, const Wants *wants, const TimelineNeeds *needs,
                          Error *error) {
    const bool is_drawn = needs->purpose != FOR_COUNTING;
    TRY(observer_begin(needs->observer, wants->cut_count ? "cutting" : "preparing", error));
    if (wants->cut_count)
        TRY(shape_prepare_cuts(shape, wants->section_rank + wants->cut_count - 1));
    const bool lists_types = needs->types && !shape->curved &&
                             lattice_count(&shape->lattice, shape->cell_rank) <= MOST_TYPED_CELLS;
    if (lists_types || (wants->types && is_drawn))
        TRY(shape_prepare_types(shape));
    if (wants->tints && is_drawn)
        TRY(shape_prepare_tints(shape));
    if ((needs->measures || needs->lattices) && wants->cut_count)
        TRY(shape_prepare_crossing(shape));
    if (needs->measures && shape->lattice.has_open_part)
        observer_warn(needs->observer,
                      "--measure: part of the file does not close and bounds nothing, so the "
                      "volume is that of %s",
                      shape->rank < shape->lattice.dimension ? "the surface" : "the rest");
    return true;
}

/* How many ranks a picture needs depends on its style, and that on the shape: so the edges are
 * built first, and the rest if they turn out to be wanted. */
bool shot_prepare(Shot *shot, FileCache *cache, ShotPlayer *player, const TimelineNeeds *needs,
                  Error *error) {
    const Settings *settings = &shot->settings;
    const bool is_drawn = needs->purpose != FOR_COUNTING;
    if (!settings_given(settings, OPT_IMPLICIT))
        TRY(shape_check_size(settings_text(settings, OPT_SHAPE), least_rank_needed(settings),
                             error));
    TRY(shot->shape = file_cache_open_shape(cache, settings, needs->whole ? MAX_DIMENSION : 1,
                                            needs->observer, error));
    const bool whole = needs->whole || (needs->interactive && shot->shape->lattice.dimension <= 6);
    Wants wants = {.section_rank = whole ? MAX_DIMENSION : 1};
    if (is_drawn)
        TRY(shot_visit_settings(shot, load_picture, &(Loader){&cache->textures, error}));
    TRY(find_wants(shot, player, &wants, error));
    Shape *shape = file_cache_open_shape(cache, settings, wants.shape_rank, needs->observer, error);
    shot->shape = shape;
    TRY(shape && prepare_shape(shape, &wants, needs, error));
    if (!is_drawn)
        return true;
    const size_t type_count = shape->types.types.count;
    if (type_count < 64 && wants.hidden_types >> type_count) {
        error_set(error, true, "the shape's cell types are numbered from 1 to %zu", type_count);
        return settings_blame(settings, OPT_HIDE, error);
    }
    return shot_fit(player, shot, needs->purpose, error);
}
