#include "render/effects/plan.h"

#include "values/json.h"

static void print_binding(Text *text, const Binding *binding) {
    const Uniform *uniform = binding->uniform;
    const bool is_host = strncmp(uniform->name, "nd_", 3) == 0;
    text_add_json_string(text, uniform->name + (is_host ? 3 : 0));
    text_format(text, ": {\"origin\": \"%s\"", binding->origin);
    if (binding->image >= 0) {
        text_format(text, ", \"image\": %d", binding->image);
    } else if (binding->given) {
        text_add(text, ", \"file\": ");
        text_add_json_string(text, binding->given->texture_name);
    } else if (uniform->type != UNIFORM_SAMPLER && !uniform->is_array) {
        text_add(text, uniform->size > 1 ? ", \"value\": [" : ", \"value\": ");
        for (int i = 0; i < uniform->size; i++) {
            text_add(text, i ? ", " : "");
            if (uniform->type == UNIFORM_BOOL)
                text_add(text, binding->values[i] != 0 ? "true" : "false");
            else
                text_add_number(text, binding->values[i]);
        }
        text_add(text, uniform->size > 1 ? "]" : "");
    }
    text_add(text, "}");
}

static void print_invocation(Text *text, const Plan *plan, const Step *step,
                             const Invocation *invocation) {
    const Batch *batch = &invocation->batch;
    text_add(text, "{\"shader\": ");
    text_add_json_string(text, invocation->effect->name);
    text_format(text, ", \"pass\": %d", invocation->pass);
    if (step->drawing)
        text_format(text,
                    ", \"part\": \"%s\", \"primitive\": \"%s\", \"count\": %zu, \"blend\": \"%s\"",
                    PART_WORDS[batch->part], PRIMITIVE_WORDS[batch->primitive], batch->count,
                    BLEND_WORDS[batch->blend]);
    text_add(text, ", \"uniforms\": {");
    for (size_t i = 0; i < invocation->binding_count; i++) {
        text_add(text, i ? ", " : "");
        print_binding(text, &plan->bindings.items[invocation->first_binding + i]);
    }
    text_add(text, "}, \"outputs\": [");
    for (int i = 0; i < step->output_count; i++)
        text_format(text, "%s%d", i ? ", " : "", step->outputs[i]);
    text_add(text, "]}");
}

static void print_shaders(Text *text, const Plan *plan) {
    const Invocation *all = plan->invocations.items;
    for (size_t i = 0; i < plan->invocations.count; i++) {
        size_t first = 0;
        while (all[first].effect != all[i].effect)
            first++;
        if (first == i) {
            text_add(text, i ? ", " : "");
            text_add_json_string(text, all[i].effect->name);
        }
    }
}

void plan_print(Text *text, const Plan *plan) {
    text_add(text, "{\"shaders\": [");
    print_shaders(text, plan);
    text_add(text, "], \"images\": [");
    for (size_t i = 0; i < plan->images.count; i++) {
        const PlanImage *image = &plan->images.items[i];
        text_add(text, i ? ", {\"name\": " : "{\"name\": ");
        text_add_json_string(text, image->name);
        text_format(text, ", \"width\": %d, \"height\": %d, \"format\": \"%s\", \"slot\": %d}",
                    image->width, image->height, image->precise ? "rgba16f" : "rgba8", image->slot);
    }
    text_add(text, "], \"invocations\": [");
    for (const Step *step = plan->steps.items; step < plan->steps.items + plan->steps.count;
         step++) {
        for (size_t i = step->first_invocation; i < step->first_invocation + step->invocation_count;
             i++) {
            text_add(text, i ? ", " : "");
            print_invocation(text, plan, step, &plan->invocations.items[i]);
        }
    }
    text_format(text, "], \"result\": %d}\n", plan->result);
}
