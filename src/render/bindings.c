/* Where uniforms get their values. */
#include "render/planner.h"

static const char *const SUPPLIED[] = {"time",  "phase",      "frame",      "pass",   "progress",
                                       "ratio", "resolution", "projection", "cascade"};

/* Whether a uniform's value comes from ndview rather than from the user. */
static bool uniform_is_supplied(const Uniform *uniform) {
    for (size_t i = 0; i < LENGTH(SUPPLIED); i++)
        if (strcmp(uniform->name, SUPPLIED[i]) == 0)
            return !uniform->has_default;
    return false;
}

const char *settings_uniform(const Settings *settings, const char *name) {
    for (size_t i = settings->count; i-- > 0;) {
        Slice key, value;
        if (settings->items[i].id == OPT_SET &&
            slice_split(slice_of(settings->items[i].value), "=", &key, &value) &&
            key.length == strlen(name) && memcmp(key.start, name, key.length) == 0)
            return value.start;
    }
    return NULL;
}

void drawing_projection(const Drawing *drawing, double matrix[16]) {
    const DepthMap map = drawing_depth_map(drawing);
    const bool flat = drawing->lens.orthographic;
    memset(matrix, 0, 16 * sizeof(double));
    matrix[0] = drawing->lens.focal[0];
    matrix[5] = drawing->lens.focal[1];
    matrix[10] = flat ? -2 * map.slope : 1 - 2 * map.offset;
    matrix[14] = flat ? 2 * map.offset - 1 : 2 * map.slope;
    matrix[flat ? 15 : 11] = flat ? 1 : -1;
}

static void supply(const Planner *planner, const Call *call, Binding *binding) {
    const Clock clock = planner->stage->view.clock;
    const double scalars[] = {planner->moment->seconds,
                              clock_t_value(clock),
                              clock.frame,
                              call->pass,
                              planner->moment->progress,
                              (double)call->width / call->height};
    const char *name = binding->uniform->name;
    binding->origin = "supplied";
    for (size_t i = 0; i < LENGTH(scalars); i++)
        binding->values[0] = strcmp(name, SUPPLIED[i]) == 0 ? scalars[i] : binding->values[0];
    if (strcmp(name, "resolution") == 0)
        vector_copy(binding->values, (double[]){call->width, call->height, 1}, 3);
    if (strcmp(name, "projection") == 0)
        drawing_projection(&planner->stage->drawing, binding->values);
}

static bool bind(const Planner *planner, const Call *call, Binding *binding) {
    const Uniform *uniform = binding->uniform;
    const View *view = &planner->stage->view;
    const char *given = call->own ? settings_uniform(call->own, uniform->name) : NULL;
    given = given ? given : settings_uniform(view->settings, uniform->name);
    binding->origin = given ? "set" : "default";
    if (uniform_is_supplied(uniform)) {
        supply(planner, call, binding);
        return true;
    }
    if (uniform->type != UNIFORM_SAMPLER) {
        memcpy(binding->values, uniform->fallback, sizeof binding->values);
        return !given ||
               uniform_read_value(uniform, slice_trim(slice_of(given)), view->clock,
                                  binding->values, planner->error) ||
               FAIL_WITHIN(planner->error, "--set %s", uniform->name);
    }
    for (int i = 0; call->inputs && i < call->inputs->count; i++) {
        if (strcmp(call->inputs->samplers[i], uniform->name) == 0) {
            binding->image = call->inputs->images[i];
            binding->origin = "supplied";
            return true;
        }
    }
    binding->file = given;
    /* Some published transitions have a sampler and no picture for it. They get a stand-in. */
    return given || call->effect->kind == EFFECT_TRANSITION ||
           FAIL(planner->error,
                "%s: the sampler '%s' has no image; give it one with --set %s=FILE.png%s",
                call->effect->name, uniform->name, uniform->name,
                call->inputs ? ", or as an input of its pass" : "");
}

bool planner_invoke(Planner *planner, const Call *call) {
    static const Uniform transition_uniforms[] = {{.name = "progress", .size = 1},
                                                  {.name = "ratio", .size = 1},
                                                  {.name = "nd_from", .type = UNIFORM_SAMPLER},
                                                  {.name = "nd_to", .type = UNIFORM_SAMPLER}};
    Plan *plan = planner->plan;
    const Uniforms *declared = &call->effect->uniforms;
    const size_t count =
        declared->count +
        (call->effect->kind == EFFECT_TRANSITION ? LENGTH(transition_uniforms) : 0);
    TRY(PUSH(&plan->invocations, (Invocation){.effect = call->effect,
                                              .pass = call->pass,
                                              .first_binding = plan->bindings.count,
                                              .binding_count = count}));
    for (size_t i = 0; i < count; i++) {
        Binding binding = {.uniform = i < declared->count
                                          ? &declared->items[i]
                                          : &transition_uniforms[i - declared->count],
                           .image = -1};
        TRY(bind(planner, call, &binding) && PUSH(&plan->bindings, binding));
    }
    return true;
}

const char *effect_setting_split(const char *value, Slice *part) {
    Slice rest;
    if (slice_split(slice_of(value), "=", part, &rest) &&
        (slice_is(*part, "faces") || slice_is(*part, "edges") || slice_is(*part, "vertices")))
        return rest.start;
    *part = slice_of("");
    return value;
}

typedef bool SettingsVisitor(const Settings *settings, void *context);

/* Visits every list of settings that a shot can draw on. */
static bool visit_settings(const Show *show, SettingsVisitor *visit, void *context) {
    for (const Shot *shot = show->shots.items; shot < show->shots.items + show->shots.count;
         shot++) {
        TRY(visit(&shot->settings, context));
        for (size_t i = 0; i < shot->keyframes->count; i++)
            TRY(visit(&shot->keyframes->items[i].settings, context));
        for (size_t i = 0; i < shot->passes->count; i++)
            TRY(visit(&shot->passes->items[i].settings, context));
    }
    return true;
}

static bool has_no_shader(const Settings *settings, void *context) {
    (void)context;
    return !settings_given(settings, OPT_EFFECT) && !settings_given(settings, OPT_POST);
}

static bool has_transition(const Show *show, size_t shot) {
    return shot > 0 &&
           show->shots.items[shot].entered_by > show->shots.items[shot].entered_after + 1;
}

bool show_uses_shaders(const Show *show) {
    for (size_t i = 0; i < show->shots.count; i++)
        if (has_transition(show, i))
            return true;
    return !visit_settings(show, has_no_shader, NULL);
}

typedef struct {
    Library *library;
    EffectList *effects;
    Error *error;
} Listing;

static bool list_effect(const Listing *listing, EffectKind kind, const char *name) {
    const Effect *effect = library_get(listing->library, kind, name, listing->error);
    TRY(effect);
    for (size_t i = 0; i < listing->effects->count; i++)
        if (listing->effects->items[i] == effect)
            return true;
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): it holds pointers */
    return PUSH(listing->effects, effect);
}

static bool list_effects(const Settings *settings, void *context) {
    for (size_t i = 0; i < settings->count; i++) {
        const Setting *setting = &settings->items[i];
        Slice part;
        TRY(setting->id != OPT_EFFECT ||
            list_effect(context, EFFECT_DRAW, effect_setting_split(setting->value, &part)));
        TRY(setting->id != OPT_POST || list_effect(context, EFFECT_PASS, setting->value));
    }
    return true;
}

static bool names_pass_image(const char *name) {
    static const char *const images[] = {"source", "previous", "color", "depth"};
    for (size_t i = 0; i < LENGTH(images); i++)
        if (strcmp(name, images[i]) == 0)
            return true;
    return false;
}

static bool check_name(const Listing *listing, const char *assignment) {
    Slice name, value;
    if (!slice_split(slice_of(assignment), "=", &name, &value))
        return FAIL_USAGE(listing->error, "--set: expected NAME=VALUE, found '%s'", assignment);
    Text known = {0};
    bool found = false;
    for (size_t i = 0; i < listing->effects->count; i++) {
        const Effect *effect = listing->effects->items[i];
        for (const Uniform *uniform = effect->uniforms.items;
             uniform && uniform < effect->uniforms.items + effect->uniforms.count; uniform++) {
            const bool is_image = effect->kind == EFFECT_PASS && uniform->type == UNIFORM_SAMPLER &&
                                  names_pass_image(uniform->name);
            if (uniform_is_supplied(uniform) || uniform->is_array || is_image)
                continue;
            found |= uniforms_find(&effect->uniforms, name) == uniform;
            text_format(&known, "%s%s", known.count ? ", " : "", uniform->name);
        }
    }
    if (!found)
        error_set(listing->error, true, "--set: no shader in use has a uniform '%.*s'; %s%s",
                  SLICE_ARGS(name), known.count ? "the known ones are " : "there are none to set",
                  text_string(&known));
    text_free(&known);
    return found;
}

static bool check_names(const Settings *settings, void *context) {
    for (size_t i = 0; i < settings->count; i++)
        TRY(settings->items[i].id != OPT_SET || check_name(context, settings->items[i].value));
    return true;
}

bool show_list_effects(const Show *show, Library *library, EffectList *effects, Error *error) {
    Listing listing = {library, effects, error};
    effects->count = 0;
    TRY(visit_settings(show, list_effects, &listing));
    for (size_t i = 1; i < show->shots.count; i++)
        TRY(list_effect(&listing, EFFECT_TRANSITION,
                        settings_text(&show->shots.items[i].settings, OPT_TRANSITION)));
    return visit_settings(show, check_names, &listing);
}
