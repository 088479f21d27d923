/* Orders image passes: a scene's graph, then the chain of --post. */
#include "render/planner.h"

#include <stdio.h>

enum { MAX_GRAPH = 64 };

static void add_input(Inputs *inputs, const char *sampler, int image) {
    if (image >= 0) {
        inputs->samplers[inputs->count] = sampler;
        inputs->images[inputs->count++] = image;
    }
}

bool planner_run_shader(Planner *planner, const Effect *effect, const Pass *pass, Inputs inputs,
                        int *outputs) {
    Plan *plan = planner->plan;
    add_input(&inputs, "previous", inputs.images[0]);
    for (int index = 0; index < effect->pass_count; index++) {
        const bool last = index + 1 == effect->pass_count;
        Step step = {.first_invocation = plan->invocations.count,
                     .invocation_count = 1,
                     .output_count = last ? pass->output_count : 1};
        for (int i = 0; i < step.output_count; i++) {
            Name name;
            snprintf(name, sizeof name, last ? "%s" : "%.50s.%d", pass->outputs[i], index);
            TRY(planner_add_image(planner, name, pass->scale * effect->passes[index].scale, true,
                                  &step.outputs[i]));
            outputs[i] = step.outputs[i];
        }
        const PlanImage *target = &plan->images.items[step.outputs[0]];
        TRY(planner_invoke(planner, &(Call){effect, index, target->width, target->height,
                                            &pass->settings, &inputs}) &&
            PUSH(&plan->steps, step));
        inputs.images[inputs.count - 1] = step.outputs[0];
    }
    return true;
}

typedef struct {
    Planner *planner;
    const Passes *passes;
    int color, depth;
    enum { WAITING, RUNNING, DONE } states[MAX_GRAPH];
    int outputs[MAX_GRAPH][MAX_PASS_OUTPUTS];
} Graph;

static const char *shader_of(const Pass *pass) {
    return settings_given(&pass->settings, OPT_POST);
}

/* The pass that makes an image, or the number of passes if none does. */
static size_t find_maker(const Passes *passes, const char *image, int *output) {
    for (size_t i = 0; i < passes->count; i++)
        for (*output = 0; *output < passes->items[i].output_count; ++*output)
            if (strcmp(passes->items[i].outputs[*output], image) == 0)
                return i;
    return passes->count;
}

static bool is_drawn(const char *image) {
    return strcmp(image, "color") == 0 || strcmp(image, "depth") == 0;
}

static bool run_pass(Graph *graph, size_t index);

static bool find_image(Graph *graph, const Pass *reader, const char *name, int *image) {
    if (is_drawn(name)) {
        *image = name[0] == 'c' ? graph->color : graph->depth;
        return true;
    }
    int output = 0;
    const size_t maker = find_maker(graph->passes, name, &output);
    if (maker == graph->passes->count)
        return FAIL(graph->planner->error, "passes: %s reads the image '%s', which no pass makes",
                    shader_of(reader), name);
    if (graph->states[maker] == RUNNING)
        return FAIL(
            graph->planner->error,
            "passes: the image '%s' is part of a cycle: making it needs '%s', which needs it", name,
            reader->outputs[0]);
    TRY(run_pass(graph, maker));
    *image = graph->outputs[maker][output];
    return true;
}

static bool run(Graph *graph, const Pass *pass, int source, int *outputs) {
    Inputs inputs = {0};
    for (int i = 0; i < pass->input_count; i++) {
        int image = -1;
        TRY(find_image(graph, pass, pass->inputs[i], &image));
        add_input(&inputs, pass->samplers[i], image);
    }
    add_input(&inputs, "source", inputs.count ? inputs.images[0] : source);
    add_input(&inputs, "color", graph->color);
    add_input(&inputs, "depth", graph->depth);
    const Effect *effect =
        library_get(graph->planner->library, EFFECT_PASS, shader_of(pass), graph->planner->error);
    return effect && planner_run_shader(graph->planner, effect, pass, inputs, outputs);
}

static bool run_pass(Graph *graph, size_t index) {
    if (graph->states[index] == DONE)
        return true;
    const Pass *pass = &graph->passes->items[index];
    for (int i = 0, first = 0; i < pass->output_count; i++)
        if (is_drawn(pass->outputs[i]) ||
            find_maker(graph->passes, pass->outputs[i], &first) != index || first != i)
            return FAIL(graph->planner->error,
                        "passes: the image '%s' is made twice; give each output a name of its own",
                        pass->outputs[i]);
    graph->states[index] = RUNNING;
    TRY(run(graph, pass, graph->color, graph->outputs[index]));
    graph->states[index] = DONE;
    return true;
}

static bool is_read(const Passes *passes, const char *image) {
    for (size_t i = 0; i < passes->count; i++)
        for (int k = 0; k < passes->items[i].input_count; k++)
            if (strcmp(passes->items[i].inputs[k], image) == 0)
                return true;
    return false;
}

bool planner_add_passes(Planner *planner, const Passes *passes, int *color, int depth) {
    if (passes->count > MAX_GRAPH)
        return FAIL(planner->error, "a scene may have at most %d passes", MAX_GRAPH);
    Graph graph = {.planner = planner, .passes = passes, .color = *color, .depth = depth};
    for (size_t i = 0; i < passes->count; i++) {
        TRY(run_pass(&graph, i));
        /* The picture is the last image that no pass reads. */
        *color = is_read(passes, passes->items[i].outputs[0]) ? *color : graph.outputs[i][0];
    }
    const Settings *settings = planner->stage->view.settings;
    for (size_t i = 0; i < settings->count; i++) {
        Pass link = {
            .settings = {.items = &settings->items[i], .count = 1}, .output_count = 1, .scale = 1};
        snprintf(link.outputs[0], NAME_SIZE, "post%zu", planner->plan->steps.count);
        TRY(settings->items[i].id != OPT_POST || run(&graph, &link, *color, color));
    }
    return true;
}

static bool reads_depth(Planner *planner, const Settings *settings, bool *wanted) {
    for (size_t i = 0; i < settings->count; i++) {
        if (settings->items[i].id != OPT_POST)
            continue;
        const Effect *effect =
            library_get(planner->library, EFFECT_PASS, settings->items[i].value, planner->error);
        TRY(effect);
        *wanted |= uniforms_find(&effect->uniforms, slice_of("depth")) != NULL;
    }
    return true;
}

bool planner_wants_depth(Planner *planner, const Passes *passes, bool *wanted) {
    *wanted = is_read(passes, "depth");
    for (size_t i = 0; i < passes->count; i++)
        TRY(reads_depth(planner, &passes->items[i].settings, wanted));
    return reads_depth(planner, planner->stage->view.settings, wanted);
}
