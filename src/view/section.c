#include "view/section.h"

#include "base/intern.h"
#include "convex/restrict.h"

#include <assert.h>

struct Slicer {
    Section result;
    KnownCut steps[MAX_DIMENSION];
    Cutter *cutter;
    CutIndex index;
    Restrictor *restrictor;
    uint64_t extent_identity; /* of the last extent that it found from inequalities */
    Interval extent;
    Shape unfolded; /* borrows all but its coordinates from a shape that has a net */
    Doubles coordinates;
};

const Lattice *section_before_cut(const Section *section, int cut) {
    assert(cut <= section->cut_count);
    if (section->shape->bounds && cut < section->cut_count)
        return NULL;
    return cut ? &section->steps[cut - 1]->lattice : &section->shape->lattice;
}

bool section_place(const Section *section, const Affine *map, Lattice *placed) {
    TRY(lattice_transform(placed, section->lattice, map));
    placed->traits.is_from_star |= section->cut_count && section->shape->crosses_itself;
    placed->convex = section->shape->lattice.convex;
    return true;
}

Form form_in_frame(const Affine *turn, const Form *form, const Shape *shape) {
    Form result = affine_along(turn, form->slope);
    result.offset += form->offset;
    for (int axis = 0; axis < turn->inputs; axis++)
        result.slope[axis] /= shape->stretch[axis];
    return result;
}

Form section_cut_form(const Section *section, const CutPlane *cut) {
    return form_in_frame(&section->turn, &cut->left, section->shape);
}

Span section_cells_around(const Section *section, int rank, uint32_t element) {
    assert(section->shape->bounds);
    return sets_get(&section->steps[section->cut_count - 1]->rows[rank], element);
}

ElementId section_source(const Section *section, int rank, uint32_t element) {
    if (section->shape->bounds)
        return (ElementId){rank + section->cut_count, section_origin(section, rank, element)};
    for (int i = section->cut_count - 1; i >= 0; i--) {
        const CutResult *step = section->steps[i];
        const size_t place = span_find(SPAN(step->kept[rank]), element);
        if (place < step->kept[rank].count)
            element = step->kept_from[rank].items[place];
        else
            element = step->parents[rank++].items[element];
    }
    return (ElementId){rank, element};
}

bool section_holds_point(const Section *section, const double *point) {
    const Shape *shape = section->shape;
    const int n = shape->lattice.dimension;
    for (const Form *plane = section->planes; plane < section->planes + section->cut_count; plane++)
        TRY(fabs(form_value(plane, point, n)) <=
            allowance_across(&shape->allowance, plane->slope, n, true));
    return true;
}

uint32_t section_origin(const Section *section, int rank, uint32_t element) {
    if (section->shape->bounds) {
        const Span cells = section_cells_around(section, rank, element);
        return rank + section->cut_count == section->shape->cell_rank && cells.count
                   ? cells.items[0]
                   : NO_INDEX;
    }
    for (int step = section->cut_count - 1; step >= 0 && element != NO_INDEX; step--)
        element = section->steps[step]->parents[rank++].items[element];
    return element;
}

void section_store_free(SectionStore *store) {
    for (size_t i = 0; i < store->sections.count; i++) {
        cut_result_free(&store->sections.items[i]->section);
        free(store->sections.items[i]);
    }
    RELEASE(&store->sections);
    store->size = 0;
}

Slicer *slicer_create(void) {
    return calloc(1, sizeof(Slicer));
}

void slicer_free(Slicer *slicer) {
    if (!slicer)
        return;
    for (int i = 0; i < MAX_DIMENSION; i++)
        cut_result_free(&slicer->steps[i].section);
    cutter_free(slicer->cutter);
    restrictor_free(slicer->restrictor);
    cut_index_free(&slicer->index);
    RELEASE(&slicer->coordinates);
    free(slicer);
}

bool view_find_turn(const View *view, int turn_count, const Shape *shape, Affine *map,
                    Error *error) {
    affine_identity(map, view->dimension);
    for (int i = 0; i < view->dimension; i++)
        map->rows[i].offset -= view->center[i];
    for (const Turn *turn = view->turns; turn < view->turns + turn_count; turn++) {
        if (turn->front < 0) {
            affine_turn(map, turn->from, turn->to, turn->degrees);
            continue;
        }
        Vector direction;
        affine_apply(map, view->fronts[turn->front], direction);
        /* The length is in the user's units, however the shape is stretched. */
        double least = shape->tolerance;
        for (int i = 0; i < view->dimension; i++)
            least = fmin(least, shape->tolerance / shape->stretch[i]);
        if (vector_normalize(direction, map->outputs) <= least)
            return FAIL_VIEW(
                error, FAULT_FIRST,
                "that is centred on the origin, so it points nowhere; choose a lower rank");
        affine_turn_onto_last(map, direction);
    }
    return true;
}

/* Finds the next cut's hyperplane, and narrows the placement to the flat that it leaves. */
static bool find_plane(Section *section, const View *view, Form *plane, Error *error) {
    const int n = view->dimension, index = section->cut_count;
    Form slope = view->cuts[index].left;
    slope.offset = 0;
    const Form left = form_in_frame(&section->turn, &slope, section->shape);
    Vector normal;
    affine_apply_linear(&section->placement, left.slope, normal);
    double steepness = vector_normalize(normal, section->placement.outputs);
    if (steepness <= 1e-9 * vector_length(left.slope, n))
        return FAIL_VIEW(error, FAULT_CUT, "cut %d is parallel to the cuts before it", index + 1);
    /* An equation and its negation are one plane, so one of the two normals is always taken. */
    int last = section->placement.outputs - 1;
    while (fabs(normal[last]) < 1e-9)
        last--;
    if (normal[last] < 0) {
        vector_scale(normal, -1, section->placement.outputs);
        steepness = -steepness;
    }
    *plane = left;
    plane->offset -= view->cuts[index].level;
    const double length = copysign(vector_length(left.slope, n), steepness);
    for (int axis = 0; axis < n; axis++)
        plane->slope[axis] /= length;
    plane->offset /= length;
    affine_flatten(&section->placement, normal);
    return true;
}

static double find_tolerance(const Shape *shape, const View *view, const Form *plane) {
    double tolerance =
        allowance_across(&shape->allowance, plane->slope, view->dimension, view->turn_count > 0);
    /* The direction of a front was found from rounded vertices too. */
    for (int i = 0; i < view->turn_count; i++)
        if (view->turns[i].front >= 0)
            tolerance = fmax(tolerance, shape->tolerance);
    return tolerance;
}

static uint64_t identify(uint64_t before, const Cut *cut, int dimension) {
    const double rest[] = {cut->plane.offset, cut->tolerance, cut->top_rank,
                           cut->keep_pieces_together};
    const uint64_t hash = hash_bytes(before, cut->plane.slope, (size_t)dimension * sizeof(double));
    return hash_bytes(hash, rest, sizeof rest) | 1;
}

static const CutResult *find_stored(const SectionStore *store, uint64_t identity) {
    for (size_t i = 0; store && i < store->sections.count; i++)
        if (store->sections.items[i]->identity == identity)
            return &store->sections.items[i]->section;
    return NULL;
}

static bool cut_afresh(Slicer *slicer, const Cut *cut, uint64_t identity) {
    const Section *section = &slicer->result;
    KnownCut *step = &slicer->steps[section->cut_count];
    step->identity = 0;
    if (!slicer->cutter)
        TRY(slicer->cutter = cutter_create());
    const CutIndex *index = &section->shape->index;
    if (section->cut_count > 0) {
        TRY(cut_index_build(&slicer->index, section->lattice, cut->top_rank));
        index = &slicer->index;
    }
    TRY(cutter_cut(slicer->cutter, section->lattice, index, cut, &step->section));
    step->identity = identity;
    return true;
}

static bool begin_restriction(Slicer *slicer, int plane_count, Restriction *restriction) {
    const Shape *shape = slicer->result.shape;
    *restriction =
        (Restriction){shape->bounds, &shape->allowance, slicer->result.planes, plane_count};
    if (!slicer->restrictor)
        slicer->restrictor = restrictor_create();
    return slicer->restrictor != NULL;
}

static bool restrict_afresh(Slicer *slicer, uint64_t identity, Error *error) {
    KnownCut *step = &slicer->steps[slicer->result.cut_count];
    Restriction restriction;
    step->identity = 0;
    TRY(begin_restriction(slicer, slicer->result.cut_count + 1, &restriction) &&
        restrictor_cut(slicer->restrictor, &restriction, &step->section, error));
    step->identity = identity;
    return true;
}

static bool add_cut(Slicer *slicer, const View *view, SectionRequest request, Error *error) {
    Section *section = &slicer->result;
    const int later = view->cut_count - section->cut_count - 1;
    Cut cut = {.top_rank = MIN(request.top_rank + later, MAX_DIMENSION),
               .keep_pieces_together = !request.split_pieces};
    TRY(find_plane(section, view, &cut.plane, error));
    cut.tolerance = find_tolerance(section->shape, view, &cut.plane);
    /* A section by inequalities is always whole, whatever was asked for. */
    if (section->shape->bounds)
        cut = (Cut){.plane = cut.plane};
    const uint64_t identity = identify(section->identity, &cut, view->dimension);
    const bool has_bounds = section->shape->bounds, is_built = !has_bounds || !later;
    const CutResult *step = is_built ? find_stored(request.store, identity) : NULL;
    section->planes[section->cut_count] = cut.plane;
    if (!step && is_built) {
        if (slicer->steps[section->cut_count].identity != identity)
            TRY(has_bounds ? restrict_afresh(slicer, identity, error)
                           : cut_afresh(slicer, &cut, identity));
        step = &slicer->steps[section->cut_count].section;
    }
    section->steps[section->cut_count++] = step;
    if (step)
        section->lattice = &step->lattice;
    section->identity = identity;
    return true;
}

static bool make_cuts(Slicer *slicer, const Shape *shape, const View *view, SectionRequest request,
                      int count, Error *error) {
    assert(view->dimension == shape->lattice.dimension && count <= view->cut_count);
    if (shape->bounds &&
        (!view->cut_count || view->dimension - view->cut_count > MOST_BOUNDED_SECTION))
        return FAIL_VIEW(
            error, FAULT_CUT,
            "this shape is cut without being built, so every frame needs at least %d cuts",
            MAX(view->dimension - MOST_BOUNDED_SECTION, 1));
    Section *section = &slicer->result;
    section->identity = hash_mix(1, ~shape->serial);
    if (shape->net) {
        TRY(net_open(shape->net, request.unfold, &slicer->coordinates));
        slicer->unfolded = *shape;
        slicer->unfolded.lattice.coordinates = slicer->coordinates;
        shape = &slicer->unfolded;
        section->identity = hash_bytes(section->identity, &request.unfold, sizeof request.unfold);
    }
    section->shape = shape;
    section->lattice = &shape->lattice;
    section->cut_count = 0;
    TRY(view_find_turn(view, view->turn_count, shape, &section->turn, error));
    section->placement = section->turn;
    while (section->cut_count < count)
        TRY(add_cut(slicer, view, request, error));
    return true;
}

const Section *slicer_cut(Slicer *slicer, const Shape *shape, const View *view,
                          SectionRequest request, Error *error) {
    return make_cuts(slicer, shape, view, request, view->cut_count, error) ? &slicer->result : NULL;
}

bool slicer_find_extent(Slicer *slicer, const Shape *shape, const View *view,
                        SectionRequest request, int cut, Interval *extent, Error *error) {
    TRY(make_cuts(slicer, shape, view, request, cut, error));
    const Form left = section_cut_form(&slicer->result, &view->cuts[cut]);
    if (!shape->bounds) {
        *extent = form_range(&left, lattice_cloud(slicer->result.lattice));
        return true;
    }
    const uint64_t identity =
        identify(slicer->result.identity, &(Cut){.plane = left}, view->dimension);
    if (identity != slicer->extent_identity) {
        Restriction restriction;
        TRY(begin_restriction(slicer, cut, &restriction) &&
            restrictor_find_range(slicer->restrictor, &restriction, &left, &slicer->extent, error));
    }
    slicer->extent_identity = identity;
    *extent = slicer->extent;
    return true;
}

static size_t size_of(const CutResult *section) {
    const Lattice *lattice = &section->lattice;
    size_t size = sizeof *section + lattice->coordinates.capacity * sizeof(double);
    for (int rank = 0; rank < RANK_COUNT; rank++)
        size += (lattice->ranks[rank].members.capacity + 2 * section->parents[rank].capacity +
                 2 * section->rows[rank].members.capacity) *
                sizeof(uint32_t);
    return size;
}

bool slicer_keep(Slicer *slicer, SectionStore *store) {
    Section *result = &slicer->result;
    for (int i = 0; i < result->cut_count; i++) {
        if (result->steps[i] != &slicer->steps[i].section)
            continue;
        /* NOLINTNEXTLINE(bugprone-sizeof-expression): it holds pointers */
        TRY(RESERVE(&store->sections, store->sections.count + 1));
        KnownCut *kept = calloc(1, sizeof *kept);
        TRY(kept);
        SWAP(KnownCut, *kept, slicer->steps[i]);
        store->sections.items[store->sections.count++] = kept;
        store->size += size_of(&kept->section);
        result->steps[i] = &kept->section;
    }
    result->lattice = section_before_cut(result, result->cut_count);
    return true;
}
