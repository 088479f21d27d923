#include "scene/script.h"

#include "base/file.h"
#include "base/json.h"
#include "base/resource.h"
#include "shapes/shape.h"

typedef enum { IN_SCENE, IN_SHOT, IN_KEYFRAME } Place;

static void script_free_own(Script *script) {
    settings_free(&script->settings);
    keyframes_free(&script->keyframes);
    for (size_t i = 0; i < script->passes.count; i++)
        settings_free(&script->passes.items[i].settings);
    RELEASE(&script->passes);
}

void script_free(Script *script) {
    for (size_t i = 0; i < script->shots.count; i++)
        script_free_own(&script->shots.items[i]);
    RELEASE(&script->shots);
    script_free_own(script);
}

/* A value as it would be typed after its flag: lists are joined by commas, rows by semicolons. */
static bool add_value(Text *text, const cJSON *value, Error *error) {
    if (cJSON_IsString(value))
        text_add(text, value->valuestring);
    else if (cJSON_IsNumber(value))
        text_add_number(text, value->valuedouble);
    else if (cJSON_IsBool(value))
        text_add(text, cJSON_IsTrue(value) ? "true" : "false");
    else if (cJSON_IsNull(value))
        return FAIL(error, "expected a value, found null");
    for (const cJSON *item = value->child; item; item = item->next) {
        text_add(text, item == value->child ? "" : cJSON_IsArray(item) ? ";" : ",");
        if (item->string)
            text_format(text, "%s=", item->string);
        TRY(add_value(text, item, error));
    }
    return true;
}

static bool read_one(Settings *settings, OptionId id, const char *key, const cJSON *value,
                     Error *error) {
    Text text = {0};
    if (key)
        text_format(&text, "%s=", key);
    bool ok = add_value(&text, value, error) && !text.failed;
    if (ok && id == OPT_SIZE && cJSON_IsArray(value) && strchr(text_string(&text), ','))
        *strchr(text.items, ',') = 'x';
    ok = ok && settings_accept(settings, id, text_string(&text), error);
    text_free(&text);
    return ok;
}

static bool read_setting(Settings *settings, OptionId id, const cJSON *value, Error *error) {
    const bool several =
        OPTIONS[id].traits & (REPEATS | KEYED) && (cJSON_IsArray(value) || cJSON_IsObject(value));
    bool one_point = several && (id == OPT_EYE || id == OPT_TARGET);
    for (const cJSON *item = value->child; item && one_point; item = item->next)
        one_point =
            cJSON_IsNumber(item) || (cJSON_IsString(item) && !strchr(item->valuestring, ','));
    if (!several || one_point)
        return read_one(settings, id, NULL, value, error);
    for (const cJSON *item = value->child; item; item = item->next)
        TRY(read_one(settings, id, item->string, item, error));
    return true;
}

static bool unknown_key(const char *key, const char *const *own_keys, bool with_options,
                        Error *error) {
    Suggestion suggestion = {.typed = slice_of(key)};
    for (; *own_keys; own_keys++)
        suggestion_offer(&suggestion, *own_keys);
    for (OptionId id = 0; id < OPTION_COUNT && with_options; id++)
        if (!(OPTIONS[id].traits & OF_RUN))
            suggestion_offer(&suggestion, OPTIONS[id].name);
    return FAIL(error, "unknown key \"%s\"%s", key, suggestion.hint);
}

static bool expect_objects(const cJSON *list, Error *error) {
    bool sound = cJSON_IsArray(list);
    for (const cJSON *item = list->child; item; item = item->next)
        sound = sound && cJSON_IsObject(item);
    return sound || FAIL(error, "expected a list of objects as \"%s\"", list->string);
}

static bool read_turns(Settings *settings, const cJSON *list, Error *error) {
    TRY(expect_objects(list, error));
    for (const cJSON *turn = list->child; turn; turn = turn->next) {
        for (const cJSON *item = turn->child; item; item = item->next) {
            const OptionId id = option_find(slice_of(item->string), &(Suggestion){0});
            if (id == OPTION_COUNT || option_list(id) != OPT_ROTATE)
                return unknown_key(item->string, (const char *[]){"rotate", "spin", "first", NULL},
                                   false, error) ||
                       FAIL_WITHIN(error, "turns");
            TRY(read_setting(settings, id, item, error) || FAIL_WITHIN(error, "turns"));
        }
    }
    return true;
}

static bool belongs(OptionId id, Place place) {
    if (OPTIONS[id].traits & OF_RUN || id == OPT_SCENE)
        return false;
    return !(OPTIONS[id].traits & (place == IN_SCENE  ? 0
                                   : place == IN_SHOT ? OF_FILM
                                                      : OF_FILM | OF_SHOT | DEFINES_SHAPE));
}

static bool read_option(Settings *settings, const cJSON *item, Place place, Error *error) {
    static const char *const own_keys[][8] = {
        [IN_SCENE] = {"format", "version", "turns", "keyframes", "passes", "shots", "input-format"},
        [IN_SHOT] = {"turns", "keyframes", "passes", "input-format"},
        [IN_KEYFRAME] = {"turns", "time", "easing"},
    };
    if (strcmp(item->string, "turns") == 0)
        return read_turns(settings, item, error);
    /* At the top, "format" says that the file is a scene. */
    const OptionId id = strcmp(item->string, "input-format") == 0
                            ? OPT_FORMAT
                            : option_find(slice_of(item->string), &(Suggestion){0});
    if (id == OPTION_COUNT)
        return unknown_key(item->string, own_keys[place], true, error);
    if (!belongs(id, place))
        return FAIL(error, "\"%s\" %s", item->string,
                    !belongs(id, IN_SCENE) ? "belongs on the command line, not in a scene"
                    : place == IN_SHOT     ? "is the same for all shots, so it belongs at the top"
                                           : "cannot change within a shot");
    return read_setting(settings, id, item, error) || FAIL_WITHIN(error, "\"%s\"", item->string);
}

/* A name that is not there is still made relative if it looks like a file's, for the message. */
static void beside_scene(Text *result, const char *path, const char *scene) {
    Text beside = {0};
    path_add_beside(&beside, scene, path);
    const bool is_file = file_exists(text_string(&beside)) ||
                         (shape_name_is_path(path) && !resource_find("polytopes", path, ""));
    text_add(result, is_file ? text_string(&beside) : path);
    result->failed |= beside.failed;
    text_free(&beside);
}

static bool read_easing(const cJSON *item, Easing *easing, Error *error) {
    *easing = EASE_LINEAR;
    for (Slice list = slice_of(EASINGS), name; slice_next(&list, "|", &name); ++*easing)
        if (cJSON_IsString(item) && slice_is(name, item->valuestring))
            return true;
    return FAIL(error, "expected one of %s as \"easing\"", EASINGS);
}

static bool read_keyframe(Script *script, const cJSON *object, const char *path, Error *error) {
    TRY(PUSH(&script->keyframes, (Keyframe){.time = NAN}));
    Keyframe *key = &script->keyframes.items[script->keyframes.count - 1];
    for (const cJSON *item = object->child; item; item = item->next) {
        if (strcmp(item->string, "time") == 0)
            key->time = cJSON_GetNumberValue(item);
        else
            TRY(strcmp(item->string, "easing") == 0
                    ? read_easing(item, &key->easing, error)
                    : read_option(&key->settings, item, IN_KEYFRAME, error));
    }
    if (!(key->time >= 0 && key->time <= 1e9) ||
        (script->keyframes.count > 1 && key->time <= key[-1].time))
        return FAIL(error,
                    "expected a \"time\" in seconds, later than that of the keyframe before");
    return settings_rewrite_paths(&key->settings, beside_scene, path);
}

static bool read_name(Name name, const char *text, Error *error) {
    if (!text || !text[0] || strlen(text) >= NAME_SIZE)
        return FAIL(error, "expected the name of an image, of fewer than %d characters", NAME_SIZE);
    memcpy(name, text, strlen(text) + 1);
    return true;
}

/* One name or a list of them. In a list, an input's sampler has the image's name; the first input
 * is also the shader's `source`. */
static bool read_images(const cJSON *value, int most, Name *images, Name *samplers, int *count,
                        Error *error) {
    const cJSON *first = cJSON_IsString(value) ? value : value->child;
    for (const cJSON *item = first; item; item = item == value ? NULL : item->next, ++*count) {
        if (*count == most)
            return FAIL(error, "expected at most %d images as \"%s\"", most, value->string);
        TRY(read_name(images[*count], cJSON_GetStringValue(item), error));
        TRY(!samplers || read_name(samplers[*count],
                                   cJSON_IsObject(value) ? item->string : images[*count], error));
    }
    return true;
}

static bool read_pass_key(Pass *pass, const cJSON *item, Error *error) {
    const Slice key = slice_of(item->string);
    if (slice_is(key, "shader") || slice_is(key, "set"))
        return read_setting(&pass->settings, slice_is(key, "set") ? OPT_SET : OPT_POST, item,
                            error);
    if (slice_is(key, "inputs") || slice_is(key, "input"))
        return read_images(item, MAX_PASS_INPUTS, pass->inputs, pass->samplers, &pass->input_count,
                           error);
    if (slice_is(key, "outputs") || slice_is(key, "output"))
        return read_images(item, MAX_PASS_OUTPUTS, pass->outputs, NULL, &pass->output_count, error);
    if (!slice_is(key, "scale"))
        return unknown_key(item->string,
                           (const char *[]){"shader", "inputs", "outputs", "scale", "set", NULL},
                           false, error);
    pass->scale = cJSON_GetNumberValue(item);
    return (pass->scale > 0 && pass->scale <= 4) ||
           FAIL(error, "expected a number above 0 and at most 4 as \"scale\"");
}

static bool read_pass(Script *script, const cJSON *object, const char *path, Error *error) {
    TRY(PUSH(&script->passes, (Pass){.scale = 1}));
    Pass *pass = &script->passes.items[script->passes.count - 1];
    for (const cJSON *item = object->child; item; item = item->next)
        TRY(read_pass_key(pass, item, error));
    if (!settings_given(&pass->settings, OPT_POST) || !pass->output_count)
        return FAIL(error, "a pass needs a \"shader\" and \"outputs\"");
    return settings_rewrite_paths(&pass->settings, beside_scene, path);
}

static bool read_object(Script *script, const cJSON *object, Place place, const char *path,
                        Error *error);

static bool read_shot(Script *script, const cJSON *object, const char *path, Error *error) {
    return PUSH(&script->shots, (Script){0}) &&
           read_object(&script->shots.items[script->shots.count - 1], object, IN_SHOT, path, error);
}

static bool read_object(Script *script, const cJSON *object, Place place, const char *path,
                        Error *error) {
    for (const cJSON *item = object->child; item; item = item->next) {
        const Slice key = slice_of(item->string);
        if (place == IN_SCENE && (slice_is(key, "format") || slice_is(key, "version")))
            continue;
        bool (*read)(Script *, const cJSON *, const char *, Error *) =
            slice_is(key, "keyframes")                    ? read_keyframe
            : slice_is(key, "passes")                     ? read_pass
            : slice_is(key, "shots") && place == IN_SCENE ? read_shot
                                                          : NULL;
        TRY(read ? expect_objects(item, error)
                 : read_option(&script->settings, item, place, error));
        size_t index = 0;
        for (const cJSON *entry = read ? item->child : NULL; entry; entry = entry->next, index++)
            TRY(read(script, entry, path, error) ||
                FAIL_WITHIN(error, "%s[%zu]", item->string, index));
    }
    return settings_rewrite_paths(&script->settings, beside_scene, path);
}

bool script_parse(Script *script, const char *path, const char *text, Error *error) {
    cJSON *root = json_parse(path, text, error);
    TRY(root);
    const bool ok = json_check_version(root, SCENE_FORMAT, SCENE_VERSION, error) &&
                    read_object(script, root, IN_SCENE, path, error);
    cJSON_Delete(root);
    error->usage = false;
    return ok || FAIL_WITHIN(error, "%s", path);
}
