#include "formats/off.h"

#include "geometry/fill.h"
#include "geometry/nesting.h"
#include "geometry/subset.h"
#include "geometry/winding.h"

static void write_color(Text *text, PackedColor color) {
    double rgba[4];
    color_unpack(color, rgba);
    /* Integers no higher than 1 would be read as fractions, and MeshLab needs those to have a
     * point. */
    const bool fractions = (color & 0xFEFEFE) == 0;
    for (int i = 0; i < (rgba[3] < 1 ? 4 : 3); i++)
        text_format(text, fractions ? " %.4f" : " %.0f", fractions ? rgba[i] : 255 * rgba[i]);
}

static void write_vertices(Text *text, const Lattice *lattice, bool painted) {
    for (size_t i = 0; i < lattice->vertex_count; i++) {
        /* In one dimension, the order of the vertices is all that says which are joined. */
        const bool by_edges = lattice->dimension == 1 && lattice_count(lattice, 1);
        write_numbers(text,
                      lattice_vertex(lattice, by_edges ? lattice->ranks[1].members.items[i] : i),
                      lattice->dimension, " ");
        for (int k = 0; k < PAINT_UV && painted && lattice->has_vertex_colors; k++)
            text_format(text, " %.6f", lattice->paint.items[i * PAINT_SIZE + (size_t)k]);
        if (painted && lattice->has_uv) {
            text_add(text, " ");
            write_numbers(text, lattice->paint.items + i * PAINT_SIZE + PAINT_UV, 2, " ");
        }
        text_add(text, "\n");
    }
}

static void write_elements(Text *text, const Lattice *lattice, int rank, const Sets *elements) {
    for (uint32_t i = 0; i < sets_count(elements); i++) {
        const Span members = sets_get(elements, i);
        text_format(text, "%zu ", members.count);
        write_indices(text, members, " ");
        if (lattice_color(lattice, rank, i))
            write_color(text, lattice_color(lattice, rank, i));
        text_add(text, "\n");
    }
}

/* Edges that bound no face have no list of their own, so they go out as faces of two corners. */
static bool write_loose_edges(Text *text, const Lattice *lattice, size_t *count) {
    Bytes used = {0};
    TRY(FILL(&used, lattice_count(lattice, 1), 0));
    for (size_t i = 0; i < lattice->ranks[2].members.count; i++)
        used.items[lattice->ranks[2].members.items[i]] = true;
    for (size_t i = 0; i < used.count && lattice->dimension > 1; i++) {
        const uint32_t *ends = lattice_facets(lattice, 1, i).items;
        if (!used.items[i]) {
            text_format(text, "2 %u %u", ends[0], ends[1]);
            if (lattice_color(lattice, 1, i))
                write_color(text, lattice_color(lattice, 1, i));
            text_add(text, "\n");
            ++*count;
        }
    }
    RELEASE(&used);
    return !text->failed;
}

static void write_header(Text *text, const Lattice *lattice, bool geomview, size_t faces) {
    const int n = lattice->dimension;
    if (geomview)
        text_format(text, "%s%s%s", lattice->has_uv ? "ST" : "",
                    lattice->has_vertex_colors ? "C" : "", n == 3 ? "OFF\n" : "nOFF\n");
    if (n != 3)
        text_format(text, geomview ? "%d\n" : "%dOFF\n", n);
    const size_t first[] = {lattice->vertex_count, faces, lattice_count(lattice, 1)};
    for (int i = 0; i < (geomview ? 3 : n); i++)
        text_format(text, "%s%zu", i ? " " : "", i < 3 ? first[i] : lattice_count(lattice, i));
    text_add(text, "\n");
}

/* All zeros is ready for use. */
typedef struct {
    Selection kept;
    Lattice outside;
    Fill fill;
    Sets polygons;
    Indices bodies, facets;
    Parts parts;
    Text loose_edges;
} OffWriter;

/* A reader gives a body to each part that closes, so a loose facet must not hang on one. */
static bool check_for_flaps(OffWriter *writer, const Lattice *lattice, Error *error) {
    const int rank = lattice->dimension - 1;
    const Indices *held = &lattice->ranks[rank + 1].members;
    TRY(COPY(&writer->facets, held));
    indices_drop_repeats(&writer->facets);
    if (writer->facets.count == lattice_count(lattice, rank))
        return true;
    TRY(RESIZE(&writer->bodies, lattice_count(lattice, rank)));
    for (uint32_t facet = 0; facet < writer->bodies.count; facet++)
        writer->bodies.items[facet] = facet;
    TRY(parts_find(&writer->parts, lattice, rank, SPAN(writer->bodies)));
    for (size_t part = 0; part < sets_count(&writer->parts.sets); part++) {
        const Span facets = sets_get(&writer->parts.sets, part);
        size_t loose = 0;
        for (size_t i = 0; i < facets.count; i++)
            loose += span_find(SPAN(writer->facets), facets.items[i]) == writer->facets.count;
        if (loose > 0 && loose < facets.count)
            return FAIL(error, "OFF cannot hold a solid with a loose facet joined to it; write "
                               "NDP instead");
    }
    return true;
}

/* OFF lists no bodies, so of those that touch it keeps the outside, which encloses the same set. */
static bool take_outside(OffWriter *writer, const Lattice **lattice, Error *error) {
    const Lattice *whole = *lattice;
    TRY(check_for_flaps(writer, whole, error));
    TRY(selection_of_outside(&writer->kept, whole, whole->dimension) &&
        lattice_subset(&writer->outside, whole, &writer->kept));
    *lattice = &writer->outside;
    return true;
}

static bool trace_polygons(OffWriter *writer, const Lattice *lattice, Error *error) {
    for (uint32_t face = 0; face < lattice_count(lattice, 2); face++) {
        TRY(fill_outline(&writer->fill, lattice, face, &writer->polygons.members) &&
            sets_close(&writer->polygons));
        if (sets_get(&writer->polygons, face).count < 3)
            return FAIL(error, "OFF cannot hold a face that is not one polygon; write NDP instead");
    }
    return true;
}

static bool wind_polygons(OffWriter *writer, const Lattice *whole) {
    TRY(find_lone_bodies(whole, &writer->bodies));
    const Bytes *kept = &writer->kept.marks[2];
    for (size_t face = 0, count = 0; face < kept->count; face++)
        if (kept->items[face])
            writer->bodies.items[count++] = writer->bodies.items[face];
    return wind_outward(&writer->polygons, lattice_cloud(kept->count ? &writer->outside : whole),
                        writer->bodies.items, &(bool){false});
}

static bool write_lattice(OffWriter *writer, Text *text, const Lattice *whole, Error *error) {
    const int n = whole->dimension, rank = lattice_rank(whole);
    const bool geomview = n == 3 || (n > 3 && rank == 2);
    if (rank >= 0 && rank < n - 1 && !geomview)
        return FAIL(error, "OFF cannot hold a shape of rank %d in %d dimensions; write NDP instead",
                    rank, n);
    const Lattice *lattice = whole;
    if (n >= 3 && rank == n)
        TRY(take_outside(writer, &lattice, error));
    size_t faces = lattice_count(lattice, 2);
    TRY(write_loose_edges(&writer->loose_edges, lattice, &faces));
    const bool has_loose_points = n == 1 && lattice->vertex_count > 1 &&
                                  lattice->ranks[1].members.count != lattice->vertex_count;
    if (has_loose_points || (writer->loose_edges.count && n > 3 && !geomview))
        return FAIL(error, "OFF cannot hold this shape's loose edges or points; write NDP instead");
    TRY(trace_polygons(writer, lattice, error));
    if (n == 3)
        TRY(wind_polygons(writer, whole));
    write_header(text, lattice, geomview, faces);
    write_vertices(text, lattice, geomview);
    write_elements(text, lattice, 2, &writer->polygons);
    for (int higher = 3; higher < n; higher++)
        write_elements(text, lattice, higher, &lattice->ranks[higher]);
    text_add(text, text_string(&writer->loose_edges));
    if (n >= 3 && rank == n - 1)
        text_add(text, "# " SURFACE_REMARK "\n");
    if (whole->traits.is_from_star)
        text_add(text, STAR_REMARK "\n");
    return true;
}

bool off_write(Text *text, const Lattice *lattice, Error *error) {
    OffWriter writer = {0};
    const bool ok = write_lattice(&writer, text, lattice, error);
    selection_free(&writer.kept);
    lattice_free(&writer.outside);
    fill_free(&writer.fill);
    sets_free(&writer.polygons);
    RELEASE(&writer.bodies);
    RELEASE(&writer.facets);
    parts_free(&writer.parts);
    text_free(&writer.loose_edges);
    return ok;
}
