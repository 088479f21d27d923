#include "reading/surface.h"

void file_surface_free(FileSurface *surface) {
    sets_free(&surface->polygons);
    RELEASE(&surface->colors);
    RELEASE(&surface->faces);
    RELEASE(&surface->sides);
}

static uint64_t edge_of(const PolygonSide *side) {
    return (uint64_t)side->low << 32 | side->high;
}

static int by_edge(const void *first, const void *second) {
    const PolygonSide *a = first, *b = second;
    if (edge_of(a) != edge_of(b))
        return edge_of(a) < edge_of(b) ? -1 : 1;
    return (a->polygon > b->polygon) - (a->polygon < b->polygon);
}

/* With no `sides`, it only counts them, each at its low vertex. */
static void deal_sides(const Sets *polygons, uint32_t *places, PolygonSide *sides) {
    for (uint32_t polygon = 0; polygon < sets_count(polygons); polygon++) {
        const Span corners = sets_get(polygons, polygon);
        for (size_t i = 0; i < corners.count && corners.count > 2; i++) {
            const uint32_t a = corners.items[i], b = corners.items[(i + 1) % corners.count];
            if (a == b)
                continue;
            const uint32_t place = places[MIN(a, b)]++;
            if (sides)
                sides[place] = (PolygonSide){MIN(a, b), MAX(a, b), polygon, a < b};
        }
    }
}

/* A counting sort by the low vertex leaves only a few at each to be put in order. */
bool file_surface_sort_sides(FileSurface *surface) {
    size_t vertex_count = 0;
    for (size_t i = 0; i < surface->polygons.members.count; i++)
        vertex_count = MAX(vertex_count, (size_t)surface->polygons.members.items[i] + 1);
    Indices places = {0};
    TRY(FILL(&places, vertex_count + 1, 0));
    deal_sides(&surface->polygons, places.items + 1, NULL);
    for (size_t vertex = 0; vertex < vertex_count; vertex++)
        places.items[vertex + 1] += places.items[vertex];
    const bool ok = RESIZE(&surface->sides, places.items[vertex_count]);
    if (ok && surface->sides.count) {
        deal_sides(&surface->polygons, places.items, surface->sides.items);
        for (size_t vertex = 0, first = 0; vertex < vertex_count; first = places.items[vertex++])
            qsort(surface->sides.items + first, places.items[vertex] - first, sizeof(PolygonSide),
                  by_edge);
    }
    RELEASE(&places);
    return ok;
}

size_t file_surface_count_run(const FileSurface *surface, size_t first) {
    const PolygonSide *sides = surface->sides.items;
    size_t end = first;
    while (end < surface->sides.count && edge_of(&sides[end]) == edge_of(&sides[first]))
        end++;
    return end - first;
}

size_t file_surface_count_walks(const FileSurface *surface, uint32_t a, uint32_t b) {
    const uint64_t edge = edge_of(&(PolygonSide){MIN(a, b), MAX(a, b), .polygon = 0});
    size_t first = 0;
    for (size_t end = surface->sides.count; first < end;) {
        const size_t middle = first + (end - first) / 2;
        if (edge_of(&surface->sides.items[middle]) < edge)
            first = middle + 1;
        else
            end = middle;
    }
    if (first == surface->sides.count || edge_of(&surface->sides.items[first]) != edge)
        return 0;
    return file_surface_count_run(surface, first);
}
