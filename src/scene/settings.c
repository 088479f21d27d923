#include "scene/settings.h"

#include "base/file.h"
#include "base/formula.h"
#include "scene/color.h"

#include <ctype.h>

void settings_clear(Settings *settings) {
    while (settings->count)
        free(settings->items[--settings->count].value);
}

void settings_free(Settings *settings) {
    settings_clear(settings);
    RELEASE(settings);
}

void settings_remove_at(Settings *settings, size_t place) {
    free(settings->items[place].value);
    memmove(settings->items + place, settings->items + place + 1,
            (--settings->count - place) * sizeof(Setting));
}

void settings_remove(Settings *settings, OptionId id) {
    for (size_t i = settings->count; i-- > 0;)
        if (option_list(settings->items[i].id) == option_list(id))
            settings_remove_at(settings, i);
}

static size_t count_items(const char *value) {
    size_t count = 0;
    for (Slice list = slice_of(value), item; slice_next(&list, ",", &item);)
        count++;
    return count;
}

/* An eye or target's camera is told by its length; other keys stand before an equals sign. */
bool settings_compete(const Setting *a, const Setting *b) {
    if (option_list(a->id) != option_list(b->id) || !(OPTIONS[a->id].traits & KEYED))
        return option_list(a->id) == option_list(b->id);
    if (a->id == OPT_EYE || a->id == OPT_TARGET)
        return count_items(a->value) == count_items(b->value);
    Slice keys[2] = {slice_of(""), slice_of("")}, rest;
    slice_split(slice_of(a->value), "=", &keys[0], &rest);
    slice_split(slice_of(b->value), "=", &keys[1], &rest);
    if (!keys[0].length && !keys[1].length && a->id == OPT_PROJECT) {
        /* The plain kinds are for every camera and the others for the top one, so they combine. */
        return (option_choice(OPT_PROJECT, slice_of(a->value)) < 2) ==
               (option_choice(OPT_PROJECT, slice_of(b->value)) < 2);
    }
    return keys[0].length == keys[1].length &&
           memcmp(keys[0].start, keys[1].start, keys[0].length) == 0;
}

static void remove_rivals(Settings *settings, const Setting *setting) {
    for (size_t i = settings->count; i-- > 0;)
        if (settings_compete(&settings->items[i], setting))
            settings_remove_at(settings, i);
}

bool settings_put(Settings *settings, OptionId id, Slice value) {
    TRY(RESERVE(settings, settings->count + 1));
    const Setting setting = {id, strndup(value.start, value.length)};
    TRY(setting.value);
    if (!(OPTIONS[id].traits & REPEATS))
        remove_rivals(settings, &setting);
    settings->items[settings->count++] = setting;
    return true;
}

static bool check_value(OptionId id, const char *value, Error *error) {
    const Option *option = &OPTIONS[id];
    char *end = NULL;
    if (option->kind == KIND_FLAG && strcmp(value, "true") != 0 && strcmp(value, "false") != 0)
        return FAIL_USAGE(error, "expected no value, or true or false, found '%s'", value);
    if (option->kind == KIND_CHOICE && option_choice(id, slice_of(value)) < 0)
        return FAIL_USAGE(error, "expected one of %s, found '%s'", option->choices, value);
    if (option->kind == KIND_COLOR)
        return color_parse(value, &(PackedColor){0}, error);
    if (option->kind == KIND_WHOLE) {
        const double number = (double)strtol(value, &end, 10);
        if (end == value || *end || number < option->low || number > option->high)
            return FAIL_USAGE(error,
                              "expected a whole number from %.0f to the limit of %.0f, found '%s'",
                              option->low, option->high, value);
    }
    return value[0] || FAIL_USAGE(error, "expected %s, found nothing", option->argument);
}

bool settings_accept(Settings *settings, OptionId id, const char *value, Error *error) {
    TRY(check_value(id, value, error));
    if (id != OPT_FOV && id != OPT_PROJECT)
        return settings_put(settings, id, slice_of(value));
    for (Slice list = slice_of(value), item; slice_next(&list, ",", &item);)
        TRY(settings_put(settings, id, item));
    return true;
}

bool settings_override(Settings *settings, const Settings *above) {
    for (size_t i = 0; i < above->count; i++) {
        const OptionId id = above->items[i].id;
        remove_rivals(settings, &above->items[i]);
        /* These pairs are two ways to say one thing. */
        if (id == OPT_SHAPE || id == OPT_IMPLICIT)
            settings_remove(settings, id == OPT_SHAPE ? OPT_IMPLICIT : OPT_SHAPE);
        if (id == OPT_CUT || id == OPT_CUTS)
            settings_remove(settings, id == OPT_CUT ? OPT_CUTS : OPT_CUT);
        if (id == OPT_FRAMES || id == OPT_DURATION)
            settings_remove(settings, id == OPT_FRAMES ? OPT_DURATION : OPT_FRAMES);
    }
    for (size_t i = 0; i < above->count; i++)
        TRY(settings_put(settings, above->items[i].id, slice_of(above->items[i].value)));
    return true;
}

bool settings_copy(Settings *copy, const Settings *settings) {
    settings_clear(copy);
    return settings_override(copy, settings);
}

const char *settings_given(const Settings *settings, OptionId id) {
    for (size_t i = settings->count; i-- > 0;)
        if (settings->items[i].id == id)
            return settings->items[i].value;
    return NULL;
}

const char *settings_text(const Settings *settings, OptionId id) {
    const char *given = settings_given(settings, id);
    return given ? given : OPTIONS[id].fallback;
}

bool settings_flag(const Settings *settings, OptionId id) {
    const char *given = settings_given(settings, id);
    return given && strcmp(given, "true") == 0;
}

int settings_whole(const Settings *settings, OptionId id) {
    const char *text = settings_text(settings, id);
    return text ? (int)strtol(text, NULL, 10) : 0;
}

int settings_choice(const Settings *settings, OptionId id) {
    const char *text = settings_text(settings, id);
    return text ? option_choice(id, slice_of(text)) : -1;
}

bool settings_animate(const Settings *settings) {
    for (size_t i = 0; i < settings->count; i++) {
        const Setting *setting = &settings->items[i];
        if (setting->id == OPT_SPIN)
            return true;
        if (!(OPTIONS[setting->id].traits & ANIMATES) || string_ends_with(setting->value, ".png"))
            continue;
        for (Slice rest = slice_of(setting->value), name; formula_next_name(&rest, &name);)
            if (slice_is(name, "t"))
                return true;
        if (strstr(setting->value, ".."))
            return true;
    }
    return false;
}

/* Puts each file in the quotes that its new name does not hold. */
static void rewrite_expression(Text *result, const char *text, PathRewriter *rewrite,
                               const char *context) {
    Text old = {0}, fresh = {0};
    for (const char *open = NULL, *close = NULL;
         (open = strpbrk(text, "\"'")) && (close = strchr(open + 1, *open)); text = close + 1) {
        text_append(result, text, (size_t)(open - text));
        text_append(&old, open + 1, (size_t)(close - open - 1));
        rewrite(&fresh, text_string(&old), context);
        const char quote = strchr(text_string(&fresh), '"') ? '\'' : '"';
        text_format(result, "%c%s%c", quote, text_string(&fresh), quote);
        result->failed |= old.failed || fresh.failed;
        text_clear(&old);
        text_clear(&fresh);
    }
    text_add(result, text);
    text_free(&old);
    text_free(&fresh);
}

static void rewrite_value(Text *result, const Setting *setting, PathRewriter *rewrite,
                          const char *context) {
    const char *value = setting->value;
    if (setting->id == OPT_SET || setting->id == OPT_EFFECT) {
        size_t name = 0;
        while (isalnum((unsigned char)value[name]) || value[name] == '_')
            name++;
        text_append(result, value, value[name] == '=' ? name + 1 : 0);
        value += value[name] == '=' ? name + 1 : 0;
        if (setting->id == OPT_SET && !string_ends_with(value, ".png")) {
            text_add(result, value);
            return;
        }
    }
    const size_t start = result->count;
    rewrite(result, value, context);
    const bool is_file = file_exists(value) || strcmp(text_string(result) + start, value) != 0;
    if (!is_file && (setting->id == OPT_SHAPE || setting->id == OPT_TO) && strpbrk(value, "\"'")) {
        text_clear(result);
        rewrite_expression(result, value, rewrite, context);
    }
}

bool settings_rewrite_paths(Settings *settings, PathRewriter *rewrite, const char *context) {
    for (Setting *setting = settings->items; setting && setting < settings->items + settings->count;
         setting++) {
        if (!(OPTIONS[setting->id].traits & NAMES_FILE))
            continue;
        Text result = {0};
        rewrite_value(&result, setting, rewrite, context);
        const bool failed = result.failed;
        if (!failed && result.count)
            SWAP(char *, setting->value, result.items);
        text_free(&result);
        TRY(!failed);
    }
    return true;
}
