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

bool file_surface_sort_sides(FileSurface *surface) {
    surface->sides.count = 0;
    for (uint32_t polygon = 0; polygon < sets_count(&surface->polygons); polygon++) {
        const Span corners = sets_get(&surface->polygons, polygon);
        for (size_t i = 0; i < corners.count && corners.count > 2; i++) {
            const uint32_t a = corners.items[i], b = corners.items[(i + 1) % corners.count];
            if (a != b)
                TRY(PUSH(&surface->sides, (PolygonSide){MIN(a, b), MAX(a, b), polygon, a < b}));
        }
    }
    SORT(&surface->sides, by_edge);
    return true;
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
