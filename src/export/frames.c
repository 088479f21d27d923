#include "export/frames.h"

#include "export/info.h"
#include "export/model/build.h"
#include "geometry/crossing.h"

/* A still of nothing is valid, but is seldom what was meant. */
static const char *explain_emptiness(const ShotFrame *shot) {
    if (!shot->section->lattice->vertex_count && shot->section->cut_count)
        return "the section is empty, since the cut misses the shape; min and max stand for the "
               "levels that meet it, as in w=(min+max)/2";
    if (!shot->section->lattice->vertex_count)
        return "the shape is empty";
    if (shot->projection &&
        mesh_is_empty(shot->drawing ? shot->drawing->mesh : shot->projection->mesh))
        return "the result is empty, since all of the shape is hidden or out of view";
    return NULL;
}

static bool make_frame(const void *context, FrameJob *job, Worker *worker) {
    const Export *export = context;
    (void)worker;
    TRY(frame_make(&job->maker, export->timeline, job->number,
                   output_purpose(export->destination.kind), &job->frame, &job->error));
    if (export->timeline->frames == 1)
        job->caveat = explain_emptiness(&job->frame.shots[0]);
    return true;
}

/* A star's volume counts each layer. That takes one orientation for each whole element, which its
 * sections lack, and so does a star whose boundary is in several patches. */
static bool measure_section(const CrossSection *section, Measure *measure, Error *error) {
    const Shape *shape = section->shape;
    if (section->cut_count && shape->crosses_itself)
        return FAIL(error, "--measure: this shape passes through itself, so its sections have no "
                           "inside to measure");
    if (shape->lattice.is_from_star)
        return FAIL(error, "--measure: this was cut from a shape that passes through itself, so it "
                           "has no inside to measure");
    TRY(lattice_measure(section->lattice, measure));
    bool crosses = false;
    if (measure->has_patches)
        TRY(lattice_crosses_itself(section->lattice, &crosses));
    if (crosses)
        return FAIL(error, "--measure: this shape passes through itself, in parts that do not "
                           "agree on what is inside");
    if (!isfinite(measure->volume))
        return FAIL(error, "--measure: the shape has no volume, since it has no orientation or is "
                           "too large for a double");
    return true;
}

bool frames_describe(const void *context, FrameJob *job, Worker *worker) {
    const Export *export = context;
    (void)worker;
    TRY(frame_make(&job->maker, export->timeline, job->number, FOR_COUNTING, &job->frame,
                   &job->error));
    const CrossSection *section = job->frame.shots[0].section;
    Measure measure = {0};
    const bool measured = settings_flag(export->flags, OPT_MEASURE);
    if (measured)
        TRY(measure_section(section, &measure, &job->error));
    const InfoRequest request = {settings_flag(export->flags, OPT_JSON), measured ? &measure : NULL,
                                 export->timeline->frames > 1 ? job->number : -1};
    return info_describe(&job->file.bytes, section, request);
}

bool frames_find_command(const Export *export, int frame, Text *command) {
    text_clear(command);
    text_add(command, text_string(&export->command));
    timeline_print_frame(export->timeline, frame, command);
    return !command->failed;
}

static bool write_lattice(const OutputKind *kind, FrameJob *job) {
    const CrossSection *section = job->frame.shots[0].section;
    Lattice placed = {0};
    bool ok = lattice_transform(&placed, section->lattice, &section->placement);
    placed.is_from_star |= section->cut_count && section->shape->crosses_itself;
    ok = ok && kind->write_lattice(&job->file, &placed, &job->error);
    lattice_free(&placed);
    return ok;
}

static bool write_model(const Export *export, FrameJob *job) {
    const OutputKind *kind = export->destination.kind;
    Model model = {0};
    bool ok = model_build(&model, job->frame.shots[0].projection, kind->is_print, &job->error);
    /* A sweep's ends have nothing to print, which must not stop the frames between them. */
    if (model.unprintable)
        job->caveat = model.unprintable;
    if (ok && model.unprintable && export->pipeline.count == 1)
        ok = FAIL(&job->error, "%s", model.unprintable);
    ok = ok && kind->write_model(&job->file, &model, &job->error);
    model_free(&model);
    return ok;
}

static bool write_image(const Export *export, FrameJob *job, const Image *image, Worker *worker) {
    const OutputKind *kind = export->destination.kind;
    if (kind->codec)
        return film_pack(&export->film.format, image, &job->file.bytes);
    job->file.scratch = &worker->scratch;
    return kind->write_image(&job->file, image, &job->error);
}

static bool make_file(const void *context, FrameJob *job, Worker *worker) {
    const Export *export = context;
    const OutputKind *kind = export->destination.kind;
    TRY(make_frame(context, job, worker));
    if (kind->write_lattice)
        return write_lattice(kind, job);
    if (kind->write_model)
        return write_model(export, job);
    const Drawing *drawing = job->frame.shots[0].drawing;
    if (kind->write_drawing)
        return kind->write_drawing(&job->file, drawing, &job->error);
    return canvas_draw(worker->canvas, drawing, &worker->image) &&
           write_image(export, job, &worker->image, worker);
}

static bool draw_with_gl(void *context, FrameJob *job) {
    Export *export = context;
    return renderer_draw(&export->renderer, &job->frame, &job->image, &job->error);
}

static bool write_drawn_image(const void *context, FrameJob *job, Worker *worker) {
    return write_image(context, job, &job->image, worker);
}

void frames_set_steps(Pipeline *pipeline, const Export *export) {
    pipeline->work = make_file;
    if (export->renderer.uses_gl) {
        pipeline->prepare = make_frame;
        pipeline->draw = draw_with_gl;
        pipeline->work = write_drawn_image;
    }
}
