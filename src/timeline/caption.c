#include "timeline/caption.h"

#include "drawing/ticks.h"

bool caption_needs_counts(const char *pattern) {
    return strstr(pattern, "{counts}") != NULL;
}

static void add_term(Text *text, double coefficient, const char *name, bool is_first) {
    if (coefficient < 0)
        text_add(text, is_first ? MINUS_SIGN : " " MINUS_SIGN " ");
    else
        text_add(text, is_first ? "" : " + ");
    if (fabs(coefficient) != 1)
        text_add_rounded(text, fabs(coefficient), fabs(coefficient) / 1000, false);
    text_add(text, fabs(coefficient) != 1 && strlen(name) > 2 ? " " : "");
    text_add(text, name);
}

/* The columns' names are those of the axes only while nothing is turned. */
static void add_cut(Text *text, const CutPlane *cut, const CaptionFacts *facts) {
    const View *view = facts->view;
    const size_t start = text->count;
    Vector reach;
    for (int axis = 0; axis < view->dimension; axis++) {
        reach[axis] =
            cut->left.slope[axis] * facts->shape->ball.radius / facts->shape->stretch[axis];
        const char *name = view->turn_count ? axis_name(axis, view->dimension)
                                            : shape_axis_name(facts->shape, axis);
        if (cut->left.slope[axis] != 0)
            add_term(text, cut->left.slope[axis], name, text->count == start);
    }
    text_add(text, " = ");
    const double unit =
        fmax(vector_length(reach, view->dimension), 1e-100) / (view->moves ? 100 : 300);
    text_add_rounded(text, cut->level, unit, view->moves);
}

static void add_cuts(Text *text, const CaptionFacts *facts) {
    for (int i = 0; i < facts->view->cut_count; i++) {
        text_add(text, i ? ",  " : "");
        add_cut(text, &facts->view->cuts[i], facts);
    }
}

/* A single body says nothing, and is left out. */
static void add_counts(Text *text, const CaptionFacts *facts) {
    const int top = lattice_rank(facts->counted);
    text_add(text, top < 0 ? "empty" : "");
    for (int rank = 0; rank <= top; rank++) {
        const size_t count = lattice_count(facts->counted, rank);
        if (rank < top || rank < 3 || count > 1)
            text_format(text, "%s%zu %s", rank ? ", " : "", count,
                        rank_name(rank, count != 1).text);
    }
}

static void add_frame(Text *text, const CaptionFacts *facts) {
    text_format(text, "%.0f", floor(facts->frame));
}

static void add_time(Text *text, const CaptionFacts *facts) {
    text_add_rounded(text, clock_t_value(facts->clock), fmin(0.01, 1.0 / facts->clock.frames),
                     facts->view->moves);
}

void caption_fill(Text *text, const char *pattern, const CaptionFacts *facts) {
    static const struct {
        const char *name;
        void (*add)(Text *text, const CaptionFacts *facts);
    } blanks[] = {
        {"{cut}", add_cuts}, {"{counts}", add_counts}, {"{frame}", add_frame}, {"{t}", add_time}};
    for (const char *c = pattern; *c;) {
        size_t i = 0;
        while (i < LENGTH(blanks) && strncmp(c, blanks[i].name, strlen(blanks[i].name)) != 0)
            i++;
        if (i == LENGTH(blanks)) {
            text_append(text, c++, 1);
            continue;
        }
        blanks[i].add(text, facts);
        c += strlen(blanks[i].name);
    }
}
