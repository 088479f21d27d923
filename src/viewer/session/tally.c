#include "viewer/session/tally.h"

static bool find_extent(Tally *tally, const Session *session, int cut, Error *error) {
    const CrossSection *section = session_layer(session)->section;
    const View *view = session_view(session);
    const Form left = section_cut_form(section, &view->cuts[cut]);
    const Lattice *before = section_before_cut(section, cut);
    Interval *extent = &tally->extents[cut];
    if (before)
        *extent = form_range(&left, lattice_cloud(before));
    else
        TRY(slicer_find_extent(tally->slicer, section->shape, view, (SectionRequest){0}, cut,
                               extent, error));
    /* The cuts before it may have left nothing. */
    if (extent->low > extent->high)
        *extent = form_range(&left, lattice_cloud(&section->shape->lattice));
    if (extent->low > extent->high)
        *extent = (Interval){-1, 1};
    return true;
}

bool tally_update(Tally *tally, const Session *session, Error *error) {
    const Shape *shape = session_shot(session)->shapes[0];
    const View *view = session_view(session);
    tally->is_stale = session->is_moving && (session_shot(session)->has_draft || shape->bounds);
    if (tally->is_stale)
        return true;
    if (!tally->slicer)
        TRY(tally->slicer = slicer_create());
    for (int cut = 0; cut < view->cut_count; cut++)
        TRY(find_extent(tally, session, cut, error));
    const SectionRequest all = {.top_rank = MAX(shape->indexed_rank - view->cut_count, 0),
                                .split_pieces = true,
                                .unfold = view->appearances[0].unfold};
    const CrossSection *counted = shape->bounds
                                      ? session_layer(session)->section
                                      : slicer_cut(tally->slicer, shape, view, all, error);
    TRY(counted);
    for (int rank = 0; rank < RANK_COUNT; rank++)
        tally->counts[rank] = lattice_count(counted->lattice, rank);
    return true;
}

void tally_free(Tally *tally) {
    slicer_free(tally->slicer);
}
