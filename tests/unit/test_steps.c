/* No step is done again while its inputs stay the same. */
#include "support.h"

#include "export/export.h"
#include "settings/command.h"
#include "timeline/frame.h"

#include <pthread.h>
#include <stdatomic.h>

/* The linker sends the project's calls of the cutter here. */
static atomic_int cuts, cuts_by_caller;
static pthread_t caller;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names */
bool __real_cutter_cut(Cutter *, const Lattice *, const CutIndex *, const Cut *, CutResult *);
bool __wrap_cutter_cut(Cutter *cutter, const Lattice *shape, const CutIndex *index, const Cut *cut,
                       CutResult *section) {
    cuts++;
    cuts_by_caller += pthread_equal(pthread_self(), caller) != 0;
    return __real_cutter_cut(cutter, shape, index, cut, section);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static Settings parse(const char *line) {
    char copy[256] = "", *words[32], *rest = NULL;
    memcpy(copy, line, strlen(line) + 1);
    int count = 0;
    for (char *word = strtok_r(copy, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        words[count++] = word;
    Settings flags = {0};
    Error error = {0};
    ck_assert_msg(command_parse(&flags, count, words, &error), "%s", error.message);
    return flags;
}

/* A film goes to one file, so none of these leaves anything behind. */
static void export_counting(const char *line) {
    Settings flags = parse(line), sink = parse("-o /dev/null --size 16");
    Error error = {0};
    caller = pthread_self();
    cuts = cuts_by_caller = 0;
    ck_assert(settings_override(&flags, &sink));
    ck_assert_msg(export_run(&flags, NULL, &error), "%s", error.message);
    settings_free(&flags);
    settings_free(&sink);
}

static const struct {
    const char *line;
    int cuts;
} RUNS[] = {
    {"tesseract --first vertex --cut w=min+0.2 --output-format png", 1},
    {"120-cell --cut w=0.3 --output-format stl", 1},
    {"cube(6) --rotate xv=20 --cut u=0.1 --cut v=(min+max)/2 --cut w=max/3 --output-format svg", 3},
    {"24-cell --cut w=min..max --frames 60 --output-format gif", 60},
};

START_TEST(each_section_is_cut_once) {
    export_counting(RUNS[_i].line);
    ck_assert_int_eq(cuts, RUNS[_i].cuts);
}
END_TEST

/* The camera is fitted to 40 of these frames. */
START_TEST(with_opengl_the_workers_cut) {
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", true);
    export_counting(
        "x5x3x3x --cut w=min..max --style wire --frames 100 --renderer gl --output-format mp4");
    ck_assert_int_le(cuts_by_caller, 40);
    ck_assert_int_eq(cuts, 100);
}
END_TEST

/* A face of a section of the tesseract lies in the cell that it names as its origin, and an edge
 * runs between the two vertices that the section gives it. */
START_TEST(what_is_drawn_knows_its_element) {
    Settings flags = parse("tesseract --rotate xw=20,yw=35 --cut w=0.1 --style solid");
    FileCache cache = {0};
    FrameMaker maker = {0};
    Frame frame;
    Error error = {0};
    Timeline *timeline =
        timeline_open(&flags, &cache, &(TimelineNeeds){.purpose = FOR_PICTURE}, &error);
    ck_assert(timeline && frame_make(&maker, timeline, 0, FOR_PICTURE, &frame, &error));
    const Drawing *drawing = frame.shots[0].drawing;
    const Section *section = frame.shots[0].sections.items[0];
    ck_assert_uint_eq(drawing->segments.count, lattice_count(section->lattice, 1));
    for (size_t i = 0; i < drawing->segments.count; i++) {
        const Segment *segment = &drawing->segments.items[i];
        ck_assert_int_eq(segment->source.rank, 1);
        const Span ends = lattice_facets(section->lattice, 1, segment->source.index);
        for (int k = 0; k < 2; k++)
            ck_assert_double_eq(vector_distance(mesh_point(drawing->mesh, segment->ends[k]),
                                                lattice_vertex(section->lattice, ends.items[k]), 4),
                                0);
    }
    Descent descent = {0};
    for (size_t i = 0; i < drawing->mesh->triangles.count; i++) {
        const Triangle *triangle = &drawing->mesh->triangles.items[i];
        Vector center;
        ck_assert(lattice_center(&section->shape->lattice, 3,
                                 section_origin(section, 2, triangle->face), &descent, center));
        for (int k = 0; k < 3; k++)
            ck_assert_double_eq_tol(
                vector_dot(center, mesh_point(drawing->mesh, triangle->corners[k]), 4), 0.25,
                1e-12);
    }
    descent_free(&descent);
    frame_maker_free(&maker);
    timeline_free(timeline);
    file_cache_free(&cache);
    settings_free(&flags);
}
END_TEST

TCase *step_tests(void) {
    TCase *tests = tcase_create("steps");
    tcase_add_loop_test(tests, each_section_is_cut_once, 0, LENGTH(RUNS));
    tcase_add_test(tests, with_opengl_the_workers_cut);
    tcase_add_test(tests, what_is_drawn_knows_its_element);
    return tests;
}
