#include "export/export.h"

#include "base/json.h"
#include "export/makers.h"
#include "export/provenance.h"
#include "export/resume.h"

#include <sched.h>
#include <unistd.h>

/* How many frames a GIF's palette is gathered from. */
enum { PALETTE_FRAMES = 32 };

/* Unless told, no more frames are under way than fit in this many bytes. */
static const double FRAME_MEMORY = 2e9;

static bool wants_info(const Settings *flags) {
    return settings_flag(flags, OPT_INFO) || settings_flag(flags, OPT_MEASURE) ||
           (settings_flag(flags, OPT_JSON) && !settings_flag(flags, OPT_PLAN));
}

bool export_is_asked_for(const Settings *flags) {
    return settings_given(flags, OPT_OUTPUT) || wants_info(flags) || settings_flag(flags, OPT_PLAN);
}

static bool check_not_input(const Export *export, const char *path, Error *error) {
    for (const char *input = NULL; (input = paths_next(&export->inputs, input));)
        if (!file_is_special(path) && file_is_same(path, input))
            return FAIL(error,
                        "%s is an input of this run, and will not be replaced; choose another name",
                        path);
    return true;
}

static bool is_done_already(const Export *export, const char *path) {
    bool is_done = false;
    return settings_flag(export->flags, OPT_SKIP_EXISTING) &&
           resume_check(path, NULL, &is_done, NULL) && is_done;
}

/* Looks at every picture that is to be kept before any is made, so that two films are never mixed.
 */
static bool check_kept_pictures(const Export *export, Error *error) {
    Text path = {0}, command = {0};
    bool ok = true;
    for (int i = 0; ok && i < export->pipeline.count; i++) {
        destination_path(&export->destination, export->pipeline.first + i, &path);
        text_clear(&command);
        text_add(&command, text_string(&export->command));
        show_print_frame(&export->show, export->pipeline.first + i, &command);
        ok = !path.failed && !command.failed &&
             resume_check(text_string(&path), text_string(&command), &(bool){false}, error);
    }
    text_free(&path);
    text_free(&command);
    return ok;
}

static bool draw_with_gl(void *context, Parcel *parcel) {
    Export *export = context;
    Renderer *renderer = &export->renderer;
    if (!renderer->uses_gl)
        return true;
    parcel->is_drawn = true;
    TRY(renderer_draw(renderer, &export->show, parcel->frame, &parcel->image, &parcel->error));
    note_emptiness(export, renderer->moment.stages[0], parcel);
    return true;
}

static bool begin_file(void *context, Parcel *parcel) {
    const Export *export = context;
    destination_path(&export->destination, parcel->frame, &parcel->path);
    parcel->skipped = is_done_already(export, text_string(&parcel->path));
    return !parcel->path.failed &&
           (parcel->skipped ||
            (check_not_input(export, text_string(&parcel->path), &parcel->error) &&
             draw_with_gl(context, parcel)));
}

static bool finish_file(void *context, Parcel *parcel) {
    Export *export = context;
    if (parcel->caveat && !export->has_warned)
        observer_warn(export->observer, "%s%s: %s", text_string(&parcel->path),
                      export->pipeline.count > 1 ? ", and perhaps later frames" : "",
                      parcel->caveat);
    export->has_warned |= parcel->caveat != NULL;
    TRY(!parcel->companion.failed);
    if (parcel->companion.count)
        TRY(file_write(text_string(&parcel->companion_path), &parcel->companion, &parcel->error));
    return file_write(text_string(&parcel->path), &parcel->bytes, &parcel->error);
}

static bool finish_report(void *context, Parcel *parcel) {
    const Export *export = context;
    if (isatty(STDOUT_FILENO))
        observer_end(export->observer);
    return file_write("-", &parcel->bytes, &parcel->error);
}

static bool finish_film_frame(void *context, Parcel *parcel) {
    Export *export = context;
    return film_add(&export->film, &parcel->bytes, &parcel->error);
}

static bool write_film(Export *export, Error *error) {
    const Show *show = &export->show;
    const char *path = export->destination.pattern;
    if (is_done_already(export, path))
        return true;
    if (export->destination.kind == TO_GIF && show->fps > 50)
        return FAIL_USAGE(error, "browsers play a GIF of more than 50 frames a second slowly; "
                                 "lower --fps, or write MP4 or WebM");
    FilmFormat format = {
        export->destination.kind, path, show->width, show->height, show->fps, false};
    for (size_t i = 0; i < show->shots.count; i++)
        format.transparent |= slice_is(
            slice_of(settings_text(&show->shots.items[i].settings, OPT_BACKGROUND)), "transparent");
    export->film = FILM(format);
    Pipeline frames = export->pipeline;
    frames.begin = draw_with_gl;
    frames.work = make_picture;
    frames.finish = finish_film_frame;
    Pipeline sample = frames;
    sample.task = "choosing colours";
    sample.stride = (frames.count + PALETTE_FRAMES - 1) / PALETTE_FRAMES;
    sample.count = (frames.count + sample.stride - 1) / sample.stride;
    Film *film = &export->film;
    bool ok = check_not_input(export, path, error);
    ok = ok &&
         (!film_needs_palette(film) ||
          (film_start(film, error) && pipeline_run(&sample, error) && film_finish(film, error)));
    ok = ok && film_start(film, error) && pipeline_run(&frames, error) && film_finish(film, error);
    film_free(film);
    return ok;
}

static bool write_scene(const Export *export, Error *error) {
    const char *path = export->destination.pattern;
    Text text = {0};
    const bool ok = is_done_already(export, path) ||
                    (check_not_input(export, path, error) &&
                     script_write(&text, &export->show.script, &export->show.settings, path) &&
                     file_write(path, &text, error));
    text_free(&text);
    return ok;
}

static bool prepare_pictures(Export *export, Error *error) {
    const Show *show = &export->show;
    TRY(provenance_describe(&export->command, show, export->flags));
    if (export->destination.kind == TO_SVG)
        return !show_uses_shaders(show) ||
               FAIL_USAGE(error, "an SVG cannot show effects, passes or transitions; write a PNG");
    Image scratch = {0};
    const bool ok = renderer_adopt(&export->renderer, show, error) &&
                    renderer_rehearse(&export->renderer, show, &scratch, error);
    image_free(&scratch);
    return ok;
}

static bool write_output(Export *export, Error *error) {
    const OutputKind kind = export->destination.kind;
    show_list_inputs(&export->show, &export->inputs);
    paths_add(&export->inputs, "/dev/stdin");
    TRY(!export->inputs.failed);
    if (kind == TO_SCENE)
        return write_scene(export, error);
    TRY(destination_check_count(&export->destination, export->pipeline.count, error));
    TRY(output_is_lattice(kind) || output_is_model(kind) || prepare_pictures(export, error));
    if (output_is_film(kind))
        return write_film(export, error);
    if (settings_flag(export->flags, OPT_SKIP_EXISTING) && (kind == TO_PNG || kind == TO_SVG))
        TRY(check_kept_pictures(export, error));
    Pipeline files = export->pipeline;
    files.begin = begin_file;
    files.work = output_is_lattice(kind) ? make_lattice
                 : output_is_model(kind) ? make_model
                                         : make_picture;
    files.finish = finish_file;
    return pipeline_run(&files, error);
}

static bool print_plans(Export *export, Error *error) {
    Renderer *renderer = &export->renderer;
    Text text = {0};
    bool ok = show_list_effects(&export->show, &renderer->library, &renderer->effects, error);
    for (int i = 0; ok && i < export->pipeline.count; i++) {
        ok = moment_draw(&renderer->moment, &export->show, export->pipeline.first + i, error) &&
             plan_make(&renderer->plan, &renderer->moment, &renderer->library, error);
        text_clear(&text);
        if (ok)
            plan_print(&text, &renderer->plan);
        ok = ok && file_write("-", &text, error);
    }
    text_free(&text);
    return ok;
}

static int count_jobs(const Export *export) {
    cpu_set_t cores;
    const int available = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    const double affordable = FRAME_MEMORY / (8.0 * export->show.width * export->show.height);
    return settings_given(export->flags, OPT_JOBS) ? settings_whole(export->flags, OPT_JOBS)
                                                   : (int)CLAMP(affordable, 1, available);
}

static bool choose_frames(Export *export, Error *error) {
    int first = 0, last = 0;
    TRY(show_frame_range(&export->show, &first, &last, error));
    export->pipeline = (Pipeline){.first = first,
                                  .count = last - first + 1,
                                  .stride = 1,
                                  .jobs = count_jobs(export),
                                  .task = last > first ? "frames" : "making the result",
                                  .observer = export->observer,
                                  .context = export};
    return true;
}

static bool run(Export *export, Error *error) {
    const Settings *flags = export->flags;
    const bool writes = settings_given(flags, OPT_OUTPUT), reports = wants_info(flags),
               plans = settings_flag(flags, OPT_PLAN);
    TRY(!writes || destination_parse(&export->destination, flags, error));
    if (writes && (reports || plans) && strcmp(export->destination.pattern, "-") == 0)
        return FAIL_USAGE(error, "-o - and a report cannot share standard output");
    const OutputKind kind = export->destination.kind;
    const ShowNeeds needs = {
        .pictures = plans || (writes && !output_is_lattice(kind)),
        .whole = reports || (writes && (output_is_lattice(kind) || kind == TO_STL)),
        .timed = writes && (output_is_film(kind) || export->destination.number.length),
        .types = reports,
        .measures = settings_flag(flags, OPT_MEASURE),
        .lattices = writes && output_is_lattice(kind),
        .observer = export->observer,
    };
    TRY(show_open(&export->show, flags, &export->shelf, &needs, error) &&
        choose_frames(export, error));
    TRY((!writes || write_output(export, error)) && (!plans || print_plans(export, error)));
    Pipeline report = export->pipeline;
    report.work = make_info;
    report.finish = finish_report;
    return !reports || pipeline_run(&report, error);
}

static bool describe_picture(const char *path, bool json, Error *error) {
    Text command = {0}, report = {0};
    bool ok = provenance_read(&command, path, error);
    text_add(&report, json ? "{\"command\": " : text_string(&command));
    if (json)
        text_add_json_string(&report, text_string(&command));
    text_add(&report, json ? "}\n" : "\n");
    ok = ok && file_write("-", &report, error);
    text_free(&command);
    text_free(&report);
    return ok;
}

bool export_run(const Settings *flags, const Observer *observer, Error *error) {
    const char *shape = settings_given(flags, OPT_SHAPE);
    if (shape && wants_info(flags) && provenance_is_picture(shape))
        return describe_picture(shape, settings_flag(flags, OPT_JSON), error);
    Export export = {.flags = flags, .observer = observer};
    const bool ok = run(&export, error);
    renderer_free(&export.renderer);
    show_free(&export.show);
    shelf_free(&export.shelf);
    text_free(&export.command);
    text_free(&export.inputs);
    return ok;
}
