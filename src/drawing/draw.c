#include "drawing/draw.h"

#include "drawing/batches.h"
#include "drawing/reshape.h"

struct DrawingMaker {
    Drawing drawing;
    Reshaper clipper;
    BatchScratch scratch;
};

DrawingMaker *drawing_maker_create(void) {
    return calloc(1, sizeof(DrawingMaker));
}

void drawing_maker_free(DrawingMaker *maker) {
    if (!maker)
        return;
    drawing_free(&maker->drawing);
    reshaper_free(&maker->clipper);
    batch_scratch_free(&maker->scratch);
    free(maker);
}

static Pigment choose_pigment(const Styling *styling) {
    if (styling->painted)
        return PIGMENT_PAINT;
    return styling_colors_points(styling) ? PIGMENT_MAP : PIGMENT_OWN;
}

/* Lines thin more slowly than a small picture shrinks, or they would fade away. */
static float choose_pixel(const View *view) {
    const float pixel = (float)MIN(view->width, view->height) / 1024;
    return pixel < 1 ? powf(pixel, 0.6F) : pixel;
}

static bool add_batches(DrawingMaker *maker, const Projection *projection, double strut) {
    const View *view = projection->view;
    const Styling *styling = &projection->styling;
    const float pixel = choose_pixel(view);
    const double wanted_width = view->appearance.line_width;
    const Batcher batcher = {
        .drawing = &maker->drawing,
        .view = view,
        .styling = styling,
        .is_curved = projection->section->shape->curved,
        .pigment = choose_pigment(styling),
        .width = (float)(isnan(wanted_width) ? styling->line_width * pixel : wanted_width),
        .pixel = pixel,
        .strut = strut,
        .scratch = &maker->scratch,
    };
    return styling->style->add_batches(&batcher);
}

const Drawing *drawing_make(DrawingMaker *maker, const Projection *projection) {
    const View *view = projection->view;
    const Cameras *cameras = &projection->cameras;
    Drawing *drawing = &maker->drawing;
    drawing->width = view->width;
    drawing->height = view->height;
    drawing->background = view->background;
    drawing->texture = view->appearance.texture;
    drawing->mesh = projection->mesh;
    drawing->batches.count = drawing->segments.count = drawing->normals.count = 0;
    projection_find_gradient(projection, &drawing->gradient);
    lens_build(&drawing->lens, &cameras->cascade, &cameras->last,
               cameras->magnification * view->zoom, (double)view->width / view->height);
    Form planes[5];
    lens_clip_planes(&drawing->lens, &cameras->last, planes);
    const double strut = projection->strut_radius * drawing->lens.unit;
    if (reshaper_clip(&maker->clipper, &drawing->mesh, planes, LENGTH(planes)) &&
        drawing_project(drawing, BALL_RATIO * strut) && add_batches(maker, projection, strut))
        return drawing;
    return NULL;
}
