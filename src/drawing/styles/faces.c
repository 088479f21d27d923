/* The styles that fill faces, and draw edges on them. */
#include "drawing/batches.h"
#include "drawing/styles/table.h"

static bool add_face_edges(const Batcher *batcher, DepthTest test) {
    const Styling *styling = batcher->styling;
    const bool outline = styling->style->faces == FACES_HIDING,
               mesh = styling->smooth && batcher->is_curved;
    Batch edges = batcher_lines(batcher, PART_EDGES, test);
    if (styling->style->faces == FACES_LIT) {
        edges.pigment = PIGMENT_INK;
        edges.ink = RGB(0x1E2430);
    }
    if (mesh && !outline)
        edges.opacity = (float)CLAMP(14 / sqrt(styling->crowding), 0.1, 0.6);
    const bool contours_only = outline && (mesh || (styling->smooth && !styling->stereo));
    TRY(batcher_gather(batcher,
                       styling->edges == EDGES_NONE || contours_only ? 0 : KIND(FACE_EDGES)));
    if (outline && styling->smooth)
        TRY(surface_contours(&batcher->scratch->surface, batcher->drawing,
                             &batcher->scratch->gathered));
    TRY(batcher_key_by_depth(batcher) && batcher_place_segments(batcher, &edges));
    if (styling->edges == EDGES_ALL && test == TEST_NEARER) {
        Batch hidden = edges;
        hidden.test = TEST_FARTHER;
        hidden.size *= 0.55F;
        hidden.opacity *= 0.7F;
        hidden.dash = styling->smooth ? 0 : MAX(14 * batcher->pixel, 4 * batcher->width);
        TRY(batcher_add(batcher, hidden));
    }
    TRY(batcher_add(batcher, edges));
    edges.size *= 0.6F;
    return batcher_add_segments(batcher, KIND(SEAMS), edges);
}

static bool add_faces(const Batcher *batcher, Finish finish, Blend blend) {
    const Styling *styling = batcher->styling;
    Drawing *drawing = batcher->drawing;
    const bool is_outline = blend == BLEND_DEPTH;
    const DepthTest test = blend == BLEND_VEIL ? TEST_ALWAYS : TEST_NEARER;
    /* A silhouette zigzags a little behind the surface, and must not break up where it does. */
    drawing->face_offset = (batcher->width / 2 + 1) * (is_outline && styling->smooth ? 2.0F : 1.0F);
    TRY(surface_shade(&batcher->scratch->surface, drawing, styling->smooth));
    TRY(batcher_add(batcher, (Batch){.part = PART_FACES,
                                     .finish = finish,
                                     .primitive = TRIANGLES,
                                     .count = drawing->mesh->triangles.count,
                                     .pigment = batcher->pigment,
                                     .opacity = (float)styling->opacity,
                                     .test = test,
                                     .blend = blend}));
    Batch loose = batcher_lines(batcher, PART_EDGES, test);
    if (!is_outline && isnan(batcher->view->appearance.line_width))
        loose.size *= 2;
    return batcher_add_ghost(batcher, test) && add_face_edges(batcher, test) &&
           batcher_add_segments(batcher, KIND(LOOSE_EDGES), loose) &&
           batcher_add_lone_points(batcher, test);
}

static bool add_solid(const Batcher *batcher) {
    return add_faces(batcher, FINISH_MATTE,
                     batcher->styling->opacity < 1 ? BLEND_VEIL : BLEND_OPAQUE);
}

static bool add_glass(const Batcher *batcher) {
    return add_faces(batcher, FINISH_GLASS, BLEND_VEIL);
}

static bool add_outline(const Batcher *batcher) {
    return add_faces(batcher, FINISH_MATTE, BLEND_DEPTH);
}

const Style SOLID_STYLE = {"solid", FACES_LIT, .add_batches = add_solid};
const Style GLASS_STYLE = {"glass", FACES_CLEAR, .add_batches = add_glass};
const Style OUTLINE_STYLE = {"outline", FACES_HIDING, .add_batches = add_outline};
