#include "export/frames.h"

#include "export/emptiness.h"
#include "export/info.h"
#include "export/listing.h"
#include "export/model/build.h"
#include "formats/convex.h"

static bool make_plate(const Export *export, Plate *plate, FrameJob *job) {
    TRY(plate_make(plate, export->timeline, job->number, &job->error));
    for (size_t i = 0; i < plate->panel_count && (i == 0 || job->emptiness); i++)
        job->emptiness = emptiness_explain(&plate->panels.items[i].frame.shots[0]);
    job->file.plate = plate;
    job->file.passes_tex = settings_flag(&export->timeline->settings, OPT_TEX);
    return true;
}

static bool describe_section(const Export *export, const Sections *sections, int index,
                             FrameJob *job) {
    Metrics metrics = {0};
    const bool measured = settings_flag(export->flags, OPT_MEASURE);
    const InfoRequest request = {settings_flag(export->flags, OPT_JSON), measured ? &metrics : NULL,
                                 export->timeline->frames > 1 ? job->number : -1,
                                 sections->count > 1 ? index : -1};
    const bool ok = (!measured || metrics_find(&metrics, sections->items[index], &job->error)) &&
                    info_describe(&job->file.bytes, sections->items[index], request);
    metrics_free(&metrics);
    return ok;
}

bool frames_describe(const void *context, FrameJob *job, Worker *worker) {
    const Export *export = context;
    Frame frame;
    TRY(frame_make(&worker->maker, export->timeline, job->number, FOR_COUNTING, &frame,
                   &job->error));
    for (int i = 0; i < frame.shots[0].sections.count; i++)
        TRY(describe_section(export, &frame.shots[0].sections, i, job));
    return true;
}

bool frames_list_elements(const void *context, FrameJob *job, Worker *worker) {
    const Export *export = context;
    Frame frame;
    return frame_make(&worker->maker, export->timeline, job->number, FOR_COUNTING, &frame,
                      &job->error) &&
           listing_write(&job->file.bytes, &frame.shots[0], settings_flag(export->flags, OPT_JSON),
                         &job->error);
}

bool frames_find_command(const Export *export, int frame, Text *command) {
    text_clear(command);
    text_add(command, text_string(&export->command));
    timeline_print_frame(export->timeline, frame, command);
    return !command->failed;
}

/* Laying an oblique section flat takes square roots. */
static bool keep_exact(const Section *section, Lattice *placed) {
    Lattice turned = {0};
    bool is_exact = false;
    bool ok = convex_test_exact(placed, &is_exact);
    if (ok && !is_exact) {
        ok = section_place(section, &section->turn, &turned) &&
             convex_test_exact(&turned, &is_exact);
        if (is_exact)
            SWAP(Lattice, turned, *placed);
    }
    lattice_free(&turned);
    return ok;
}

static bool is_oblique(const Section *section) {
    const Form *rows = section->turn.rows;
    for (int i = 0; i < section->placement.outputs; i++) {
        const Form *kept = rows;
        while (kept < rows + section->turn.outputs &&
               vector_distance(kept->slope, section->placement.rows[i].slope,
                               section->turn.inputs) > 0)
            kept++;
        if (kept == rows + section->turn.outputs)
            return true;
    }
    return false;
}

/* A table heads each column with its axis. An oblique section lies along none, so it stays in the
 * whole space. */
static bool place_for_table(const Section *section, Lattice *placed) {
    const Affine *map = is_oblique(section) ? &section->turn : &section->placement;
    return section_place(section, map, placed) &&
           axes_carry_all(&placed->traits.axis_names, shape_axes(section->shape), map);
}

static bool write_lattice(const OutputKind *kind, const Sections *sections, FrameJob *job) {
    if (sections->count > 1)
        return FAIL_USAGE(&job->error, "a shape file holds one shape, and --with adds another; "
                                       "write each by itself, or all as OBJ or PLY");
    const Section *section = sections->items[0];
    Lattice placed = {0};
    bool ok = kind->has_header ? place_for_table(section, &placed)
                               : section_place(section, &section->placement, &placed);
    if (kind->has_fractions && section->cut_count)
        ok = ok && keep_exact(section, &placed);
    ok = ok && kind->write_lattice(&job->file, &placed, &job->error);
    lattice_free(&placed);
    return ok;
}

static bool write_model(const Export *export, const Projection *projection, FrameJob *job) {
    const OutputKind *kind = export->destination.kind;
    Model model = {0};
    bool ok = model_build(&model, projection, kind->model_use, &job->error);
    /* A sweep's ends have nothing to print, which must not stop the frames between them. */
    if (model.unprintable)
        job->file.caveat = model.unprintable;
    if (ok && model.unprintable && export->pipeline.count == 1)
        ok = FAIL(&job->error, "%s", model.unprintable);
    ok = ok && kind->write_model(&job->file, &model, &job->error);
    model_free(&model);
    return ok;
}

static bool write_image(const Export *export, FrameJob *job, Image *image, Worker *worker) {
    const OutputKind *kind = export->destination.kind;
    TRY(plate_letter(job->file.plate, image, &job->error));
    if (kind->codec)
        return film_pack(&export->film.format, image, &job->file.bytes);
    job->file.scratch = &worker->scratch;
    return kind->write_image(&job->file, image, &job->error);
}

static bool make_picture(const void *context, FrameJob *job, Worker *worker) {
    const Export *export = context;
    const OutputKind *kind = export->destination.kind;
    TRY(make_plate(export, &worker->plate, job));
    if (kind->write_artwork)
        return plate_trace(&worker->plate, &worker->artwork, &job->error) &&
               kind->write_artwork(&job->file, &worker->artwork, &job->error);
    return plate_render(&worker->plate, frame_draw_on_canvas, worker->canvas, &worker->image,
                        &job->error) &&
           write_image(export, job, &worker->image, worker);
}

static bool make_shape(const void *context, FrameJob *job, Worker *worker) {
    const Export *export = context;
    const OutputKind *kind = export->destination.kind;
    Frame frame;
    TRY(frame_make(&worker->maker, export->timeline, job->number, output_purpose(kind), &frame,
                   &job->error));
    job->emptiness = emptiness_explain(&frame.shots[0]);
    if (kind->write_lattice)
        return write_lattice(kind, &frame.shots[0].sections, job);
    return write_model(export, frame.shots[0].projection, job);
}

static bool prepare_for_gl(const void *context, FrameJob *job, Worker *worker) {
    (void)worker;
    return make_plate(context, &job->plate, job);
}

static bool draw_with_gl(void *context, FrameJob *job) {
    Export *export = context;
    FrameRenderer *render = plate_is_one_picture(&job->plate) ? renderer_start : renderer_draw;
    return plate_render(&job->plate, render, &export->renderer, &job->image, &job->error);
}

static bool collect_from_gl(void *context, FrameJob *job) {
    Export *export = context;
    return renderer_collect(&export->renderer, &job->image, &job->error);
}

static bool write_drawn_image(const void *context, FrameJob *job, Worker *worker) {
    return write_image(context, job, &job->image, worker);
}

void frames_set_steps(Pipeline *pipeline, const Export *export) {
    pipeline->work =
        output_purpose(export->destination.kind) == FOR_PICTURE ? make_picture : make_shape;
    if (export->renderer.uses_gl) {
        pipeline->prepare = prepare_for_gl;
        pipeline->draw = draw_with_gl;
        pipeline->collect = collect_from_gl;
        pipeline->work = write_drawn_image;
    }
}
