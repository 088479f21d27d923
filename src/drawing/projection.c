#include "drawing/projection.h"

#include "drawing/reshape.h"
#include "drawing/tessellate.h"
#include "view/lens.h"

struct Projector {
    Projection result;
    Tessellator *tessellator;
    Reshaper clipper, bender;
};

Projector *projector_create(void) {
    Projector *projector = calloc(1, sizeof *projector);
    if (projector && (projector->tessellator = tessellator_create()))
        return projector;
    free(projector);
    return NULL;
}

void projector_free(Projector *projector) {
    if (!projector)
        return;
    tessellator_free(projector->tessellator);
    reshaper_free(&projector->clipper);
    reshaper_free(&projector->bender);
    free(projector);
}

static bool choose_filter(CellFilter *filter, const Projection *projection, Purpose purpose,
                          Error *error) {
    const View *view = projection->view;
    const int dimension = view->dimension - view->cut_count;
    const bool has_camera = dimension == view->top_camera && dimension >= 3;
    filter->hidden_types = view->appearance.hidden_types;
    filter->drops_inner = projection->styling.drops_inner;
    filter->drops_back = view->appearance.culls[CULL_BACK];
    filter->drops_front = view->appearance.culls[CULL_FRONT];
    if ((filter->drops_back || filter->drops_front) &&
        (projection->section->shape->rank < view->dimension - 1 || !has_camera))
        return FAIL_VIEW(error, FAULT_CULL,
                         "only the facets of a shape that fills the top camera's space have a "
                         "front and a back");
    /* In a flat Schlegel diagram, the facet that it is seen through would cover all the others. */
    if (dimension == 3 && view->cameras[3].projection == SCHLEGEL)
        filter->drops_front = true;
    /* The framing is what places the 3-D eye. */
    const Camera *eye = cameras_get(&projection->cameras, dimension);
    const bool is_placed = purpose != FOR_FRAMING || eye != &projection->cameras.last;
    filter->has_eye = has_camera && is_placed &&
                      (filter->drops_back || filter->drops_front || filter->drops_inner);
    if (filter->has_eye)
        filter->eye = *eye;
    return true;
}

static bool make_mesh(Projector *projector, Purpose purpose, Error *error) {
    Projection *projection = &projector->result;
    const Styling *styling = &projection->styling;
    MeshRecipe recipe;
    memset(&recipe, 0, sizeof recipe);
    recipe.has_faces = styling->has_faces;
    recipe.has_seams = styling->seams;
    recipe.has_ghost = styling->ghost;
    recipe.has_polygons = purpose == FOR_MODEL || purpose == FOR_PRINT;
    recipe.is_watertight = purpose == FOR_PRINT;
    recipe.uses_cells = styling->uses_cells;
    recipe.shrink = projection->view->appearance.shrink;
    recipe.color_by = styling->color_by;
    recipe.color = styling->color;
    recipe.light_palette = styling->light_palette;
    TRY(choose_filter(&recipe.filter, projection, purpose, error));
    TRY(projection->mesh = tessellate(projector->tessellator, projection->section, &recipe));

    const Sphere *sphere = &projection->cameras.sphere;
    if (sphere->dimension) {
        TRY(reshaper_clip(&projector->clipper, &projection->mesh, sphere->before.clips,
                          sphere->before.clip_count));
        TRY(reshaper_bend(&projector->bender, &projection->mesh, sphere));
    }
    const Cascade *cascade = &projection->cameras.cascade;
    return reshaper_clip(&projector->clipper, &projection->mesh, cascade->clips,
                         cascade->clip_count);
}

static double choose_strut_radius(const Projection *projection) {
    const CrossSection *section = projection->section;
    const double radius = projection->styling.strut_radius;
    if (!projection->styling.style->has_struts)
        return 0;
    /* Struts thin as a section dwindles, rather than swallow it. */
    const double size = section->cut_count ? cloud_ball(lattice_cloud(section->lattice)).radius : 0;
    return size > 0 ? fmin(radius, 0.05 * size * projection->view->appearance.thickness) : radius;
}

const Projection *projector_run(Projector *projector, const View *view, const CrossSection *section,
                                const Framing *framing, Purpose purpose, Error *error) {
    Projection *projection = &projector->result;
    projection->view = view;
    projection->section = section;
    projection->styling = styling_choose(view, section->shape, purpose);
    projection->strut_radius = choose_strut_radius(projection);
    if (cameras_place(&projection->cameras, view, section, framing, error) &&
        make_mesh(projector, purpose, error))
        return projection;
    return NULL;
}

/* Most of a stereographic picture is the little that lies near the pole, so that gets more of the
 * map. Each entry takes an earlier one's colour, so the table is rewritten from its end. */
static void favour_the_pole(PackedColor map[COLORMAP_SIZE]) {
    for (int i = COLORMAP_SIZE - 1; i > 0; i--)
        map[i] =
            map[lround((COLORMAP_SIZE - 1) * (1 - pow(1 - (double)i / (COLORMAP_SIZE - 1), 0.45)))];
}

void projection_find_gradient(const Projection *projection, Gradient *gradient) {
    const Shape *shape = projection->section->shape;
    const Styling *styling = &projection->styling;
    const Cameras *cameras = &projection->cameras;
    colormap_fill(gradient->map, styling->colormap, projection->view->background);
    if (styling->stereo && styling->color_by == BY_DEPTH)
        favour_the_pole(gradient->map);
    Cloud cloud = mesh_cloud(projection->mesh);
    Form shade = cameras->cascade.depth;
    if (styling->color_by == BY_AXIS) {
        shade = projection->section->turn.rows[projection->view->appearance.color_axis];
        cloud = lattice_cloud(&shape->lattice);
    }
    Interval range = form_range(&shade, cloud);
    if (styling->color_by != BY_AXIS && range.high - range.low <= shape->tolerance) {
        /* Nothing was projected away, or all is at one depth there: show the depth in 3-D. */
        double axes[3][3];
        Vector direction = {0};
        lens_axes(cameras->usual_direction, axes);
        vector_copy(direction, axes[styling->has_faces ? 1 : 2], 3);
        shade = affine_along(&cameras->cascade.parallel, direction);
        range = form_range(&shade, cloud);
    }
    if (range.high - range.low > shape->tolerance) {
        shade.offset -= range.low;
        form_scale(&shade, 1 / (range.high - range.low), cloud.dimension);
        gradient->shade = shade;
    } else {
        gradient->shade = (Form){.offset = 0.2};
    }
}
