#include "render/effects/passes.h"

#include <stdio.h>

enum { MAX_GRAPH = 64 };

static void add_input(Inputs *inputs, const char *sampler, int image) {
    if (image >= 0) {
        inputs->samplers[inputs->count] = sampler;
        inputs->images[inputs->count++] = image;
    }
}

bool passes_add_shader(Planner *planner, const Effect *effect, const PassImages *pass,
                       Inputs inputs, int *outputs) {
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
        TRY(planner_invoke(planner,
                           &(Call){effect, index, target->width, target->height, pass, &inputs}) &&
            PUSH(&plan->steps, step));
        inputs.images[inputs.count - 1] = step.outputs[0];
    }
    return true;
}

typedef struct {
    Planner *planner;
    const ShotShaders *shaders;
    int color, depth;
    enum { WAITING, RUNNING, DONE } states[MAX_GRAPH];
    int outputs[MAX_GRAPH][MAX_PASS_OUTPUTS];
} Graph;

/* The pass that makes an image, or the number of passes if none does. */
static size_t find_maker(const ShotShaders *shaders, const char *image, int *output) {
    for (size_t i = 0; i < shaders->graph.count; i++) {
        const PassImages *pass = shaders->graph.items[i].images;
        for (*output = 0; *output < pass->output_count; ++*output)
            if (strcmp(pass->outputs[*output], image) == 0)
                return i;
    }
    return shaders->graph.count;
}

static bool is_drawn(const char *image) {
    return strcmp(image, "color") == 0 || strcmp(image, "depth") == 0;
}

static bool run_pass(Graph *graph, size_t index);

static bool find_image(Graph *graph, GraphPass reader, const char *name, int *image) {
    if (is_drawn(name)) {
        *image = name[0] == 'c' ? graph->color : graph->depth;
        return true;
    }
    int output = 0;
    const size_t maker = find_maker(graph->shaders, name, &output);
    if (maker == graph->shaders->graph.count)
        return FAIL(graph->planner->error, "passes: %s reads the image '%s', which no pass makes",
                    reader.effect->name, name);
    if (graph->states[maker] == RUNNING)
        return FAIL(
            graph->planner->error,
            "passes: the image '%s' is part of a cycle: making it needs '%s', which needs it", name,
            reader.images->outputs[0]);
    TRY(run_pass(graph, maker));
    *image = graph->outputs[maker][output];
    return true;
}

static bool run(Graph *graph, GraphPass node, int source, int *outputs) {
    const PassImages *pass = node.images;
    Inputs inputs = {0};
    for (int i = 0; i < pass->input_count; i++) {
        int image = -1;
        TRY(find_image(graph, node, pass->inputs[i], &image));
        add_input(&inputs, pass->samplers[i], image);
    }
    add_input(&inputs, "source", inputs.count ? inputs.images[0] : source);
    add_input(&inputs, "color", graph->color);
    add_input(&inputs, "depth", graph->depth);
    return passes_add_shader(graph->planner, node.effect, pass, inputs, outputs);
}

static bool run_pass(Graph *graph, size_t index) {
    if (graph->states[index] == DONE)
        return true;
    const GraphPass node = graph->shaders->graph.items[index];
    const PassImages *pass = node.images;
    for (int i = 0, first = 0; i < pass->output_count; i++)
        if (is_drawn(pass->outputs[i]) ||
            find_maker(graph->shaders, pass->outputs[i], &first) != index || first != i)
            return FAIL(graph->planner->error,
                        "passes: the image '%s' is made twice; give each output a name of its own",
                        pass->outputs[i]);
    graph->states[index] = RUNNING;
    TRY(run(graph, node, graph->color, graph->outputs[index]));
    graph->states[index] = DONE;
    return true;
}

static bool is_read(const ShotShaders *shaders, const char *image) {
    for (size_t i = 0; i < shaders->graph.count; i++) {
        const PassImages *pass = shaders->graph.items[i].images;
        for (int k = 0; k < pass->input_count; k++)
            if (strcmp(pass->inputs[k], image) == 0)
                return true;
    }
    return false;
}

bool passes_add(Planner *planner, int *color, int depth) {
    const ShotShaders *shaders = planner->shaders;
    if (shaders->graph.count > MAX_GRAPH)
        return FAIL(planner->error, "a scene may have at most %d passes", MAX_GRAPH);
    Graph graph = {planner, shaders, .color = *color, .depth = depth};
    for (size_t i = 0; i < shaders->graph.count; i++) {
        TRY(run_pass(&graph, i));
        /* The picture is the last image that no pass reads. */
        if (!is_read(shaders, shaders->graph.items[i].images->outputs[0]))
            *color = graph.outputs[i][0];
    }
    for (size_t i = 0; i < shaders->chain.count; i++) {
        PassImages link = {.output_count = 1, .scale = 1};
        snprintf(link.outputs[0], NAME_SIZE, "post%zu", planner->plan->steps.count);
        TRY(run(&graph, (GraphPass){shaders->chain.items[i], &link}, *color, color));
    }
    return true;
}

bool passes_read_depth(const ShotShaders *shaders) {
    for (size_t i = 0; i < shaders->graph.count; i++)
        if (uniforms_find(&shaders->graph.items[i].effect->uniforms, slice_of("depth")))
            return true;
    for (size_t i = 0; i < shaders->chain.count; i++)
        if (uniforms_find(&shaders->chain.items[i]->uniforms, slice_of("depth")))
            return true;
    return is_read(shaders, "depth");
}
