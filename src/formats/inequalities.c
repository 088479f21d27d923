/* Linear inequalities as people write them, parted by lines, commas or semicolons. */
#include "base/formula.h"
#include "formats/polyhedra.h"

enum { SAMPLE_LINES = 5 };

static int count_axes(Slice text) {
    int count = 0;
    for (Slice name; formula_next_name(&text, &name);)
        count = MAX(count, axis_from_name(name) + 1);
    return count;
}

static Fit recognise(Scanner scanner) {
    for (int lines = 0; lines < SAMPLE_LINES && scan_find_word(&scanner); lines++) {
        const Slice line = scan_rest(&scanner);
        if (!find_relation(line).length || !count_axes(line))
            return lines > 1 ? FIT_LIKELY : FIT_NONE;
    }
    return FIT_CERTAIN;
}

/* In "x, y, z >= 0" the last relation also holds for the axes before it. */
static bool add_item(Polyhedron *polyhedron, Reader *reader, Slice item, Slice later) {
    if (axis_from_name(item) < 0)
        return polyhedron_add_relations(polyhedron, reader, item);
    Slice last = item;
    while (axis_from_name(last) >= 0 && slice_next(&later, ",", &last))
        ;
    const Slice sign = find_relation(last);
    Text whole = {0};
    text_append(&whole, item.start, item.length);
    if (sign.length &&
        axis_from_name(slice_trim((Slice){last.start, (size_t)(sign.start - last.start)})) >= 0)
        text_append(&whole, sign.start, (size_t)(last.start + last.length - sign.start));
    const bool ok = !whole.failed &&
                    polyhedron_add_relations(polyhedron, reader, slice_of(text_string(&whole)));
    text_free(&whole);
    return ok;
}

static bool read_lines(Polyhedron *polyhedron, Reader *reader) {
    Scanner *scanner = &reader->scanner;
    int dimension = 0;
    for (Scanner ahead = *scanner; scan_find_word(&ahead);) {
        const int count = count_axes(scan_rest(&ahead));
        dimension = MAX(dimension, count);
    }
    polyhedron->system.width = MAX(dimension, 1) + 1;
    while (scan_find_word(scanner)) {
        Slice line = scan_rest(scanner);
        for (Slice part; slice_next(&line, ";", &part);)
            for (Slice item; slice_next(&part, ",", &item);)
                if (item.length)
                    TRY(add_item(polyhedron, reader, item, part));
    }
    return polyhedron_solve(polyhedron, reader);
}

static bool read_inequalities(Reader *reader) {
    Polyhedron polyhedron = {0};
    const bool ok = read_lines(&polyhedron, reader);
    system_free(&polyhedron.system);
    return ok;
}

const Format INEQUALITIES_FORMAT = {"inequalities", .recognise = recognise,
                                    .read = read_inequalities};
