#include "scene/stage.h"

Stage *stage_create(void) {
    return calloc(1, sizeof(Stage));
}

void stage_free(Stage *stage) {
    if (!stage)
        return;
    settings_free(&stage->settings);
    pose_free(&stage->pose);
    rig_free(&stage->rig);
    sketch_free(&stage->sketch);
    reshaper_free(&stage->reshaper);
    stylist_free(&stage->stylist);
    drawing_free(&stage->drawing);
    free(stage);
}

bool stage_read(Stage *stage, const Shot *shot, double frame, Error *error) {
    const Clock clock = {frame, shot->frames, settings_flag(&shot->settings, OPT_BOUNCE)};
    const Settings *settings = &shot->settings;
    if (shot->keyframes->count) {
        TRY(settings_copy(&stage->settings, settings));
        TRY(keyframes_apply(shot->keyframes, clock_progress(clock) * shot->duration,
                            &stage->settings, error));
        settings = &stage->settings;
    }
    return view_read(&stage->view, settings, clock, shot->shape, error) &&
           look_choose(&stage->look, &stage->view, shot->shape, error);
}

bool stage_pose(Stage *stage, const Shot *shot, double frame, PoseRequest request, Error *error) {
    return stage_read(stage, shot, frame, error) &&
           pose_update(&stage->pose, shot->shape, &stage->view, request, error);
}

void stage_direction(const Stage *stage, double direction[3]) {
    vector_copy(direction, stage->rig.direction, 3);
    if (rig_has_3d_camera(&stage->rig))
        lens_swing(direction, stage->orbit);
}

double stage_magnification(const Stage *stage, const Shot *shot) {
    const bool placed = rig_has_3d_camera(&stage->rig) && stage->view.cameras[3].has_eye;
    return placed ? 1 : shot->framing.magnification * stage->rig.cascade.gain;
}

/* The automatic camera backs off as the fields of view above it enlarge the shape, and magnifies by
 * as much, so that they scale the picture without changing its perspective. */
static bool place_camera(Stage *stage, const Shot *shot, Error *error) {
    static const CameraChoice flat = {.fov = DEFAULT_FOV, .projection = ORTHO};
    const CameraChoice *choice = rig_has_3d_camera(&stage->rig) ? &stage->view.cameras[3] : &flat;
    const Rig *rig = &stage->rig;
    Camera *camera = &stage->camera;
    double direction[3];
    stage_direction(stage, direction);
    for (int i = 0; i < 3; i++) {
        camera->target[i] = choice->has_target ? choice->target[i]
                            : choice->has_eye  ? rig->ball.center[i]
                                               : shot->framing.target[i] * rig->cascade.gain;
        camera->eye[i] =
            choice->has_eye
                ? choice->eye[i]
                : camera->target[i] + direction[i] * shot->framing.distance * rig->cascade.gain;
    }
    return camera_finish(
        camera, choice, 3,
        choice->has_eye ? rig->ball.radius : shot->framing.distance * rig->cascade.gain, error);
}

static double choose_strut_radius(const Stage *stage) {
    if (stage->look.style != STYLE_TUBES)
        return 0;
    /* Struts thin as a section dwindles, rather than swallow it. */
    const double size =
        stage->pose.cut_count ? cloud_ball(lattice_cloud(stage->pose.section)).radius : 0;
    return size > 0
               ? fmin(stage->look.strut_radius, 0.05 * size * stage->view.numbers[OPT_THICKNESS])
               : stage->look.strut_radius;
}

bool stage_model(Stage *stage, const Shot *shot, double frame, FigureUse use, Error *error) {
    const View *view = &stage->view;
    const Rig *rig = &stage->rig;
    Look *look = &stage->look;
    TRY(stage_read(stage, shot, frame, error));
    vector_copy(stage->orbit,
                settings_given(view->settings, OPT_ORBIT) ? view->orbit : shot->framing.orbit, 2);
    if (use == FOR_MODEL || use == FOR_PRINT)
        look->ghost = look->seams = false;
    if (use == FOR_PRINT && look->style == STYLE_WIRE)
        look->style = STYLE_TUBES;
    if (use == FOR_PRINT && look->has_faces && view->numbers[OPT_SHRINK] == 1) {
        /* Walls inside a solid would keep it from being one watertight surface. */
        stage->view.cull |= CULL_INNER;
        look->uses_cells = true;
        look->top_rank = MAX_DIMENSION;
    }
    /* Unless they are bent, faces reach no farther than their edges. */
    const bool faces = look->has_faces && (use != FOR_FRAMING || look->stereo);
    const PoseRequest request = {.top_rank = faces || look->uses_cells ? look->top_rank : 1};
    TRY(pose_update(&stage->pose, shot->shape, view, request, error));
    TRY(rig_build(&stage->rig, view, shot->shape, &stage->pose, &shot->framing.choices, error));
    TRY(use == FOR_FRAMING || place_camera(stage, shot, error));

    SketchRequest sketch = {.shape = shot->shape,
                            .view = view,
                            .look = look,
                            .faces = faces,
                            .watertight = use == FOR_PRINT};
    if (view->top_camera == view->dimension - view->cut_count && view->top_camera >= 3)
        sketch.eye = view->top_camera > 3 || !rig_has_3d_camera(&stage->rig)
                         ? &rig->cameras[view->top_camera]
                     : use == FOR_FRAMING ? NULL
                                          : &stage->camera;
    TRY(sketch_update(&stage->sketch, &stage->pose, &sketch, error));
    stage->figure = &stage->sketch.figure;
    if (rig->sphere.dimension) {
        TRY(reshaper_clip(&stage->reshaper, &stage->figure, rig->sphere.before.clips,
                          rig->sphere.before.clip_count));
        TRY(reshaper_bend(&stage->reshaper, &stage->figure, &rig->sphere));
    }
    stage->strut_radius = choose_strut_radius(stage);
    return reshaper_clip(&stage->reshaper, &stage->figure, rig->cascade.clips,
                         rig->cascade.clip_count);
}

void stage_choose_colors(Stage *stage, const Shot *shot) {
    const Shape *shape = shot->shape;
    Drawing *drawing = &stage->drawing;
    colormap_fill(drawing->colormap, stage->look.colormap, stage->look.background);
    /* Most of a stereographic picture is the little that lies near the pole, so that gets more of
     * the map. Each entry takes an earlier one's colour, so the table is rewritten from its end. */
    for (int i = COLORMAP_SIZE - 1; i > 0 && stage->look.stereo && stage->look.color_by == BY_DEPTH;
         i--)
        drawing->colormap[i] = drawing->colormap[lround(
            (COLORMAP_SIZE - 1) * (1 - pow(1 - (double)i / (COLORMAP_SIZE - 1), 0.45)))];
    Cloud cloud = figure_cloud(stage->figure);
    drawing->shade = stage->rig.cascade.depth;
    if (stage->look.color_by == BY_AXIS) {
        drawing->shade = stage->pose.turn.rows[stage->look.color_axis];
        cloud = lattice_cloud(&shape->lattice);
    }
    Interval range = form_range(&drawing->shade, cloud);
    if (stage->look.color_by != BY_AXIS && range.high - range.low <= shape->tolerance) {
        /* Nothing was projected away, or all is at one depth there: show the depth in 3-D. */
        double axes[3][3];
        Vector direction = {0};
        lens_axes(stage->rig.direction, axes);
        vector_copy(direction, axes[stage->look.has_faces ? 1 : 2], 3);
        drawing->shade = affine_along(&stage->rig.cascade.parallel, direction);
        range = form_range(&drawing->shade, cloud);
    }
    if (range.high - range.low > shape->tolerance) {
        drawing->shade.offset -= range.low;
        form_scale(&drawing->shade, 1 / (range.high - range.low), cloud.dimension);
    } else {
        drawing->shade = (Form){.offset = 0.2};
    }
}

bool stage_draw(Stage *stage, const Shot *shot, double frame, Error *error) {
    TRY(stage_model(stage, shot, frame, FOR_PICTURE, error));
    const View *view = &stage->view;
    Drawing *drawing = &stage->drawing;
    drawing->width = shot->width;
    drawing->height = shot->height;
    drawing->background = stage->look.background;
    drawing->texture = settings_given(view->settings, OPT_TEXTURE);
    stage_choose_colors(stage, shot);
    lens_build(&drawing->lens, &stage->rig.cascade, &stage->camera,
               stage_magnification(stage, shot) * view->numbers[OPT_ZOOM],
               (double)shot->width / shot->height);
    Form planes[5];
    lens_clip_planes(&drawing->lens, &stage->camera, planes);
    TRY(reshaper_clip(&stage->reshaper, &stage->figure, planes, LENGTH(planes)));
    drawing->figure = stage->figure;
    const double strut = stage->strut_radius * drawing->lens.unit;
    return drawing_project(drawing, BALL_RATIO * strut) &&
           stylist_dress(&stage->stylist, drawing, view, &stage->look, strut);
}
