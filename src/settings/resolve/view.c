#include "settings/resolve/view.h"

#include "settings/resolve/reading.h"

void resolved_view_free(ResolvedView *resolved) {
    settings_free(&resolved->settings);
    RELEASE(&resolved->tweens);
}

bool resolved_view_blame(const ResolvedView *resolved, Error *error) {
    static const OptionId options[] = {[FAULT_FIRST] = OPT_FIRST,
                                       [FAULT_CUT] = OPT_CUT,
                                       [FAULT_PROJECTION] = OPT_PROJECT,
                                       [FAULT_EYE] = OPT_EYE,
                                       [FAULT_CULL] = OPT_CULL};
    if (error->cause <= 0)
        return false;
    return settings_blame(&resolved->settings, options[error->cause], error);
}

static bool read_view(View *view, Slice *levels, const Settings *settings,
                      const ViewRequest *request, Error *error) {
    *view = (View){.dimension = request->shape->lattice.dimension,
                   .width = request->width,
                   .height = request->height};
    const Reading reading = {settings, request->clock, request->shape, request->textures,
                             view,     levels,         error};
    return read_looks(&reading) && read_turns_and_cuts(&reading) && read_cameras(&reading);
}

/* The view as the last keyframes leave it, and as one of the next would change it. */
typedef struct {
    View from, to;
} Ends;

static bool apply_tween(ResolvedView *resolved, const Tween *tween, Ends *ends,
                        const ViewRequest *request, Error *error) {
    Setting *setting = &resolved->settings.items[tween->place];
    const Setting held = *setting;
    Slice levels[MAX_DIMENSION];
    *setting = *tween->next;
    const bool is_read = read_view(&ends->to, levels, &resolved->settings, request, error);
    *setting = held;
    TRY(is_read);
    if (!view_mix(&resolved->view, &ends->from, &ends->to, tween->share))
        return keyframes_refuse(setting, tween->next, error);
    if (setting->id == OPT_CUT) {
        size_t cut = 0;
        for (size_t i = 0; i < tween->place; i++)
            cut += resolved->settings.items[i].id == OPT_CUT;
        resolved->levels[cut].next = levels[cut];
        resolved->levels[cut].share = tween->share;
    }
    return true;
}

static bool apply_tweens(ResolvedView *resolved, const ViewRequest *request, Error *error) {
    Ends *ends = malloc(sizeof *ends);
    TRY(ends);
    ends->from = resolved->view;
    bool ok = true;
    for (size_t i = 0; ok && i < resolved->tweens.count; i++)
        ok = apply_tween(resolved, &resolved->tweens.items[i], ends, request, error);
    free(ends);
    return ok;
}

static bool settle_level(ResolvedView *resolved, int cut, const ViewRequest *request,
                         Error *error) {
    const CutLevel *level = &resolved->levels[cut];
    if (!level_uses_extent(level->text) && !level_uses_extent(level->next))
        return true;
    View *view = &resolved->view;
    SectionRequest section = styling_request_section(view, request->shape, request->purpose);
    section.store = request->store;
    Interval extent;
    if (!slicer_find_extent(request->slicer, request->shape, view, section, cut, &extent, error))
        return resolved_view_blame(resolved, error);
    if (extent.low > extent.high)
        return true;
    double from = 0, to = 0;
    if (!clock_evaluate(request->clock, level->text, &extent, &from, error) ||
        !clock_evaluate(request->clock, level->next, &extent, &to, error))
        return settings_blame(&resolved->settings, OPT_CUT, error);
    view->cuts[cut].level = mix_numbers(from, to, level->share) - view->cuts[cut].left.offset;
    return true;
}

bool view_resolve(ResolvedView *resolved, const ViewRequest *request, Error *error) {
    Slice levels[MAX_DIMENSION];
    resolved->clock = request->clock;
    TRY(settings_copy(&resolved->settings, request->settings) &&
        keyframes_apply(request->keyframes, request->time, &resolved->settings, &resolved->tweens,
                        error) &&
        read_view(&resolved->view, levels, &resolved->settings, request, error));
    for (int cut = 0; cut < resolved->view.cut_count; cut++)
        resolved->levels[cut] = (CutLevel){levels[cut], levels[cut], 0};
    if (resolved->tweens.count)
        TRY(apply_tweens(resolved, request, error));
    for (int cut = 0; request->slicer && cut < resolved->view.cut_count; cut++)
        TRY(settle_level(resolved, cut, request, error));
    return true;
}
