/* Turns and cuts a shape. The vertices are never turned: each hyperplane is carried back into the
 * shape's own frame, and a placement says where what comes out belongs. */
#pragma once

#include "view/view.h"

typedef struct {
    const Shape *shape;
    const Lattice *lattice; /* the shape's own if there are no cuts */
    Affine turn;            /* the shape's frame to the turned axes */
    Affine placement;       /* the shape's frame to the section's axes */
    int cut_count;
    Form planes[MAX_DIMENSION]; /* of the cuts, in the shape's frame and with slopes of length 1 */
    const CutResult *steps[MAX_DIMENSION]; /* if the shape has bounds, all but the last are NULL */
    uint64_t identity;                     /* a hash of all that the lattice was made from */
} Section;

/* One for each of a view's shapes. They share their turn, their cuts and their placement. */
typedef struct {
    int count;
    const Section *items[MAX_SHAPES];
} Sections;

/* The first `turn_count` of the view's turns. */
bool view_find_turn(const View *view, int turn_count, const Shape *shape, Affine *turn,
                    Error *error);

/* A function of the user's turned axes, as one on the frame of a shape that may be stretched. */
Form form_in_frame(const Affine *turn, const Form *form, const Shape *shape);

typedef struct {
    int rank;
    uint32_t index;
} ElementId;

/* The smallest element of the shape that holds one of the section. If the shape has bounds, only
 * its cells have an index, and any other's is NO_INDEX. */
ElementId section_source(const Section *section, int rank, uint32_t element);

/* If the shape has bounds, all its cells that hold one of the section. */
Span section_cells_around(const Section *section, int rank, uint32_t element);

/* Whether a point of the shape's frame lies in all the cuts. */
bool section_holds_point(const Section *section, const double *point);

/* A copy of its lattice, taken through its placement or its turn. */
bool section_place(const Section *section, const Affine *map, Lattice *placed);

/* What cut number `cut` was applied to. NULL if the shape has bounds, since that is never built. */
const Lattice *section_before_cut(const Section *section, int cut);

/* The left side of a cut's equation, as a function on the shape's frame. */
Form section_cut_form(const Section *section, const CutPlane *cut);

/* The shape's element that one of the section was cut from, or NO_INDEX. Its rank is higher by the
 * number of cuts. */
uint32_t section_origin(const Section *section, int rank, uint32_t element);

typedef struct {
    uint64_t identity; /* 0 if it holds nothing */
    CutResult section;
} KnownCut;

/* Sections that are kept so that they need not be cut again. Threads may read one together. All
 * zeros is empty. */
typedef struct {
    ARRAY(KnownCut *) sections;
    size_t size; /* in bytes, roughly */
} SectionStore;

void section_store_free(SectionStore *store);

typedef struct {
    int top_rank;
    bool split_pieces;         /* see Cut's keep_pieces_together */
    double unfold;             /* how far a shape that has a net is opened first */
    const SectionStore *store; /* may be NULL */
} SectionRequest;

/* Keeps the result of each cut until that cut changes, so use one per thread. */
typedef struct Slicer Slicer;

Slicer *slicer_create(void);
void slicer_free(Slicer *slicer);

/* The result is valid until the next call on `slicer`. */
const Section *slicer_cut(Slicer *slicer, const Shape *shape, const View *view,
                          SectionRequest request, Error *error);

/* The least and greatest value of a cut's left side on what the cuts before it leave. It is an
 * EMPTY_INTERVAL if they leave nothing. The levels of this and later cuts are not read. */
bool slicer_find_extent(Slicer *slicer, const Shape *shape, const View *view,
                        SectionRequest request, int cut, Interval *extent, Error *error);

/* Moves the sections of the last result, which stays valid, into the store. */
bool slicer_keep(Slicer *slicer, SectionStore *store);
