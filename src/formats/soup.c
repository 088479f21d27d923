#include "formats/soup.h"

#include "reading/solids.h"

void soup_free(PolygonSoup *soup) {
    lattice_free(&soup->vertices);
    sets_free(&soup->polygons);
    RELEASE(&soup->colors);
}

bool soup_add_vertex(PolygonSoup *soup, Reader *reader, const double point[3],
                     const double *paint) {
    Builder builder = {.lattice = &soup->vertices, .element_count = soup->vertices.vertex_count};
    TRY(builder_add_vertex(&builder, point, reader->scanner.error));
    return !paint || APPEND(&soup->vertices.paint, paint, PAINT_SIZE);
}

bool soup_close_polygon(PolygonSoup *soup, PackedColor color) {
    return sets_close(&soup->polygons) && PUSH(&soup->colors, color);
}

typedef struct {
    PolygonSoup *soup;
    Reader *reader;
    Indices numbers; /* of each of the mesh's vertices in the lattice */
    Indices firsts;  /* the first of the mesh's vertices that each of the lattice's is */
    Indices corners;
} Assembly;

static bool find_places(Assembly *assembly) {
    const Lattice *vertices = &assembly->soup->vertices;
    Lattice places = {.dimension = 3};
    Builder builder = {.lattice = &places};
    bool ok = RESIZE(&assembly->numbers, vertices->vertex_count);
    for (uint32_t i = 0; ok && i < vertices->vertex_count; i++) {
        uint32_t *number = &assembly->numbers.items[i];
        ok = builder_weld_vertex(&builder, lattice_vertex(vertices, i), NULL, number,
                                 assembly->reader->scanner.error);
        if (ok && *number == assembly->firsts.count)
            ok = PUSH(&assembly->firsts, i);
    }
    builder_free(&builder);
    lattice_free(&places);
    return ok;
}

/* Counts the sides that only one polygon has, with the corners renumbered unless `numbers` is NULL.
 */
static bool count_borders(const Sets *polygons, const uint32_t *numbers, size_t *count) {
    HashTable known = {0};
    Sets sides = {0};
    Bytes is_border = {0};
    bool ok = FILL(&is_border, polygons->members.count, 0);
    *count = 0;
    for (size_t polygon = 0; ok && polygon < sets_count(polygons); polygon++) {
        const Span corners = sets_get(polygons, polygon);
        for (size_t i = 0; ok && i < corners.count && corners.count > 2; i++) {
            uint32_t a = corners.items[i], b = corners.items[(i + 1) % corners.count], side = 0;
            a = numbers ? numbers[a] : a;
            b = numbers ? numbers[b] : b;
            const size_t before = sets_count(&sides);
            ok = intern(&known, &sides, (Span){(uint32_t[]){MIN(a, b), MAX(a, b)}, 2}, &side);
            if (ok) {
                *count += (size_t)(side == before) - is_border.items[side];
                is_border.items[side] = side == before;
            }
        }
    }
    hash_table_free(&known);
    sets_free(&sides);
    RELEASE(&is_border);
    return ok;
}

static bool choose_vertices(Assembly *assembly) {
    const PolygonSoup *soup = assembly->soup;
    TRY(find_places(assembly));
    if (assembly->firsts.count == soup->vertices.vertex_count)
        return true;
    size_t apart = 0, welded = 0;
    TRY(count_borders(&soup->polygons, NULL, &apart) &&
        count_borders(&soup->polygons, assembly->numbers.items, &welded));
    if (welded < apart)
        return true;
    for (uint32_t i = 0; i < assembly->numbers.count; i++)
        assembly->numbers.items[i] = i;
    return COPY(&assembly->firsts, &assembly->numbers);
}

/* Where welded vertices differ in colour, each polygon takes that of its first corner instead. */
static void move_colors_to_polygons(Assembly *assembly) {
    PolygonSoup *soup = assembly->soup;
    Lattice *vertices = &soup->vertices;
    bool differ = false;
    for (size_t i = 0; i < vertices->vertex_count && vertices->has_vertex_colors; i++) {
        const size_t first = assembly->firsts.items[assembly->numbers.items[i]];
        differ |= color_pack(vertices->paint.items + i * PAINT_SIZE) !=
                  color_pack(vertices->paint.items + first * PAINT_SIZE);
    }
    for (size_t i = 0; i < soup->colors.count && differ; i++) {
        const Span corners = sets_get(&soup->polygons, i);
        if (!soup->colors.items[i] && corners.count)
            soup->colors.items[i] =
                color_pack(vertices->paint.items + (size_t)corners.items[0] * PAINT_SIZE);
    }
    vertices->has_vertex_colors &= !differ;
    if (!vertices->has_vertex_colors && !vertices->has_uv)
        vertices->paint.count = 0;
}

static bool assemble(Assembly *assembly) {
    const PolygonSoup *soup = assembly->soup;
    Reader *reader = assembly->reader;
    TRY(choose_vertices(assembly));
    move_colors_to_polygons(assembly);
    TRY(lattice_reset_like(reader->lattice, &soup->vertices));
    for (size_t i = 0; i < assembly->firsts.count; i++)
        TRY(lattice_copy_vertex(reader->lattice, &soup->vertices, assembly->firsts.items[i]));
    reader->builder.element_count = assembly->firsts.count;
    for (size_t polygon = 0; polygon < sets_count(&soup->polygons); polygon++) {
        const Span corners = sets_get(&soup->polygons, polygon);
        TRY(RESIZE(&assembly->corners, corners.count));
        for (size_t i = 0; i < corners.count; i++)
            assembly->corners.items[i] = assembly->numbers.items[corners.items[i]];
        TRY(reader_add_polygon(reader, SPAN(assembly->corners), soup->colors.items[polygon]));
    }
    return lattice_rank(reader->lattice) < 2 || reader_close_solids(reader);
}

bool soup_build(PolygonSoup *soup, Reader *reader) {
    Assembly assembly = {.soup = soup, .reader = reader};
    const bool ok = assemble(&assembly);
    RELEASE(&assembly.numbers);
    RELEASE(&assembly.firsts);
    RELEASE(&assembly.corners);
    return ok;
}
