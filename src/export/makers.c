#include "export/makers.h"

#include "export/info.h"
#include "export/model.h"
#include "export/png.h"
#include "geometry/crossing.h"
#include "render/svg/svg.h"

typedef struct {
    Stage *stage;
    const Shot *shot;
    double frame;
} Take;

/* The shot that a frame mostly shows, for the outputs that cannot blend two. */
static bool find_take(const Export *export, const Parcel *parcel, Bench *bench, Take *take) {
    Moment *moment = &bench->moment;
    TRY(moment_find(moment, &export->show, parcel->frame));
    const int index = moment->progress > 0.5;
    *take = (Take){moment->stages[0], moment->shots[index], moment->frames[index]};
    return true;
}

static bool is_blank(const Figure *figure) {
    for (int kind = 0; kind < SEGMENT_KINDS; kind++)
        if (figure->segments[kind].count)
            return false;
    return !figure->triangles.count;
}

void note_emptiness(const Export *export, const Stage *stage, Parcel *parcel) {
    if (export->show.frames > 1)
        return;
    if (!stage->pose.section->vertex_count)
        parcel->caveat = stage->pose.cut_count
                             ? "the section is empty, since the cut misses the shape; min and max "
                               "stand for the levels that meet it, as in w=(min+max)/2"
                             : "the shape is empty";
    else if (is_blank(stage->figure))
        parcel->caveat = "the result is empty, since all of the shape is hidden or out of view";
}

/* A star's volume counts each layer. That takes one orientation for each whole element, which its
 * sections lack, and so does a star whose boundary is in several patches. */
static bool measure_pose(const Pose *pose, const Shape *shape, Measure *measure, Error *error) {
    if (pose->cut_count && shape->crosses_itself)
        return FAIL(error, "--measure: this shape passes through itself, so its sections have no "
                           "inside to measure");
    if (shape->lattice.is_from_star)
        return FAIL(error, "--measure: this was cut from a shape that passes through itself, so it "
                           "has no inside to measure");
    TRY(lattice_measure(pose->section, measure));
    bool crosses = false;
    if (measure->has_patches)
        TRY(lattice_crosses_itself(pose->section, &crosses));
    if (crosses)
        return FAIL(error, "--measure: this shape passes through itself, in parts that do not "
                           "agree on what is inside");
    if (!isfinite(measure->volume))
        return FAIL(error, "--measure: the shape has no volume, since it has no orientation or is "
                           "too large for a double");
    return true;
}

bool make_info(const void *context, Parcel *parcel, Bench *bench) {
    const Export *export = context;
    Take take;
    TRY(find_take(export, parcel, bench, &take));
    TRY(stage_pose(take.stage, take.shot, take.frame, (PoseRequest){MAX_DIMENSION, true},
                   &parcel->error));
    Measure measure = {0};
    const bool measured = settings_flag(export->flags, OPT_MEASURE);
    if (measured)
        TRY(measure_pose(&take.stage->pose, take.shot->shape, &measure, &parcel->error));
    const InfoRequest request = {settings_flag(export->flags, OPT_JSON), measured ? &measure : NULL,
                                 export->show.frames > 1 ? parcel->frame : -1};
    return info_describe(&parcel->bytes, take.shot->shape, &take.stage->pose, request);
}

bool make_lattice(const void *context, Parcel *parcel, Bench *bench) {
    const Export *export = context;
    Take take;
    TRY(find_take(export, parcel, bench, &take));
    TRY(stage_pose(take.stage, take.shot, take.frame, (PoseRequest){MAX_DIMENSION, true},
                   &parcel->error));
    const Lattice *placed = pose_placed(&take.stage->pose);
    TRY(placed);
    if (!placed->vertex_count)
        note_emptiness(export, take.stage, parcel);
    Lattice saved = *placed; /* shares its arrays */
    saved.is_from_star |= take.stage->pose.cut_count && take.shot->shape->crosses_itself;
    return format_write(&parcel->bytes, export->destination.ending, &saved, &parcel->error);
}

/* Passes over the names of materials that ndview did not write, since those are the user's. */
static bool choose_materials_path(Text *result, const char *path) {
    const int stem = (int)(strlen(path) - (string_ends_with(path, ".obj") ? strlen(".obj") : 0));
    Text old = {0};
    for (int number = 1; !result->failed; number++) {
        text_clear(result);
        text_format(result, "%.*s", stem, path);
        if (number > 1)
            text_format(result, "-%d", number);
        text_add(result, ".mtl");
        const char *name = text_string(result);
        if (!file_is_special(name) && (!file_exists(name) || (file_read(name, &old, &(Error){0}) &&
                                                              model_materials_are_ours(&old))))
            break;
    }
    text_free(&old);
    return !result->failed;
}

bool make_model(const void *context, Parcel *parcel, Bench *bench) {
    const Export *export = context;
    const OutputKind kind = export->destination.kind;
    Take take;
    TRY(find_take(export, parcel, bench, &take));
    Model model = {0};
    const char *path = text_string(&parcel->path);
    bool ok = (kind != TO_OBJ || choose_materials_path(&parcel->companion_path, path)) &&
              stage_model(take.stage, take.shot, take.frame, kind == TO_STL ? FOR_PRINT : FOR_MODEL,
                          &parcel->error) &&
              model_build(&model, take.stage, take.shot, kind == TO_STL, &parcel->error);
    /* A sweep's ends have nothing to print, which must not stop the frames between them. */
    parcel->caveat = model.unprintable;
    if (ok && !parcel->caveat)
        note_emptiness(export, take.stage, parcel);
    if (ok && model.unprintable && export->pipeline.count == 1)
        ok = FAIL(&parcel->error, "%s", model.unprintable);
    if (ok && kind == TO_OBJ)
        model_write_obj(&model, &parcel->bytes,
                        strcmp(path, "-") == 0 || file_is_special(path) || strchr(path, '\n')
                            ? NULL
                            : path_file_name(text_string(&parcel->companion_path)),
                        &parcel->companion);
    else if (ok)
        (kind == TO_STL ? model_write_stl : model_write_ply)(&model, &parcel->bytes);
    model_free(&model);
    return ok;
}

bool make_picture(const void *context, Parcel *parcel, Bench *bench) {
    const Export *export = context;
    const OutputKind kind = export->destination.kind;
    const bool drawn = parcel->is_drawn;
    TRY(drawn || moment_draw(&bench->moment, &export->show, parcel->frame, &parcel->error));
    if (!drawn)
        note_emptiness(export, bench->moment.stages[0], parcel);
    const Drawing *drawing = drawn ? NULL : &bench->moment.stages[0]->drawing;
    TRY(drawn || kind == TO_SVG ||
        canvas_draw(bench->canvas, drawing, &bench->image, &parcel->error));
    const Image *image = drawn ? &parcel->image : &bench->image;
    if (output_is_film(kind))
        return film_pack(&export->film.format, image, &parcel->bytes);
    Text command = {0};
    text_add(&command, text_string(&export->command));
    show_print_frame(&export->show, parcel->frame, &command);
    const bool ok =
        !command.failed &&
        (kind == TO_SVG ? svg_write(&parcel->bytes, drawing, text_string(&command), &parcel->error)
                        : png_write(&parcel->bytes, image, text_string(&command), &bench->scratch));
    text_free(&command);
    return ok;
}
