#include "settings/command.h"

#include "expression/source.h"

static bool take_shape(Settings *settings, const char *word, Error *error) {
    if (string_ends_with(word, ".scene.json") && !settings_given(settings, OPT_SCENE))
        return settings_accept(settings, OPT_SCENE, word, error);
    const char *earlier = settings_given(settings, OPT_SHAPE);
    if (earlier)
        return FAIL_USAGE(error,
                          "expected one shape, found '%s' and then '%s'; put quotes around "
                          "anything with spaces, braces, '*' or '#'",
                          earlier, word);
    return settings_accept(settings, OPT_SHAPE, word, error);
}

static OptionId find_letter(char letter) {
    switch (letter) {
    case 'o':
        return OPT_OUTPUT;
    case 'h':
        return OPT_HELP;
    case 'q':
        return OPT_QUIET;
    default:
        return OPTION_COUNT;
    }
}

static bool find_option(const char *word, OptionId *id, const char **value, Error *error) {
    if (word[1] != '-') {
        *id = find_letter(word[1]);
        if (*id != OPTION_COUNT && !word[2])
            return true;
    }
    const char *start = word + 1 + (word[1] == '-');
    const Slice name = {start, strcspn(start, "=")};
    Suggestion suggestion = {.typed = name};
    *id = option_find(name, &suggestion);
    *value = start[name.length] ? start + name.length + 1 : NULL;
    if (*id != OPTION_COUNT && word[1] == '-')
        return true;
    const char *meant = *id != OPTION_COUNT ? OPTIONS[*id].name : suggestion.best;
    if (meant)
        return FAIL_USAGE(error, "unknown option '%s'; did you mean '--%s'?", word, meant);
    return FAIL_USAGE(error, "unknown option '%s'; --help lists the options", word);
}

static bool take_value(Settings *settings, OptionId id, const char *value, Error *error) {
    /* A second --cull adds to the first, as in --cull back,inner. */
    const char *earlier = id == OPT_CULL ? settings_given(settings, id) : NULL;
    if (id == OPT_FRAMES || id == OPT_DURATION)
        settings_remove(settings, id == OPT_FRAMES ? OPT_DURATION : OPT_FRAMES);
    Text joined = {0};
    text_format(&joined, "%s%s%s", earlier ? earlier : "", earlier ? "," : "", value);
    const bool ok = !joined.failed && settings_accept(settings, id, text_string(&joined), error);
    text_free(&joined);
    return ok || FAIL_WITHIN(error, "--%s", OPTIONS[id].name);
}

/* `own` holds the settings of the last --with, until the next one or the end. */
static bool take_option(Settings *settings, Settings *own, OptionId id, const char *value,
                        Error *error) {
    if (id == OPT_WITH && own->count) {
        TRY(settings_add_shape(settings, own, error));
        settings_clear(own);
    }
    const bool is_own = id == OPT_WITH || (own->count && OPTIONS[id].traits & OF_EACH_SHAPE);
    return take_value(is_own ? own : settings, id, value, error);
}

/* Inequalities may begin with a minus, as -1 <= x <= 1 does. */
static bool is_option(const char *word) {
    return word[0] == '-' && word[1] && (word[1] == '-' || !source_is_inequalities(word));
}

static bool take_words(Settings *settings, Settings *own, int count, char *const *words,
                       Error *error) {
    bool options_ended = false;
    for (int i = 0; i < count; i++) {
        const char *word = words[i], *value = NULL;
        OptionId id = OPTION_COUNT;
        if (!options_ended && strcmp(word, "--") == 0) {
            options_ended = true;
        } else if (options_ended || !is_option(word)) {
            TRY(take_shape(settings, word, error));
        } else {
            TRY(find_option(word, &id, &value, error));
            if (!value && OPTIONS[id].kind != KIND_FLAG && i + 1 == count)
                return FAIL_USAGE(
                    error, "%s needs %s after it%s", word, OPTIONS[id].argument,
                    OPTIONS[id].kind == KIND_COLOR ? "; put quotes around a colour with '#'" : "");
            if (!value)
                value = OPTIONS[id].kind == KIND_FLAG ? "true" : words[++i];
            TRY(take_option(settings, own, id, value, error));
        }
    }
    return !own->count || settings_add_shape(settings, own, error);
}

bool command_parse(Settings *settings, int count, char *const *words, Error *error) {
    Settings own = {0};
    const bool ok = take_words(settings, &own, count, words, error);
    settings_free(&own);
    TRY(ok);
    const OptionId chosen = settings_shape_option(settings);
    for (OptionId id = 0; id < OPTION_COUNT; id++)
        if (id != chosen && OPTIONS[id].traits & IS_SHAPE && settings_given(settings, id))
            return FAIL_USAGE(error,
                              "--%s stands in place of a shape, so '%s' is one too many; put "
                              "quotes around a formula",
                              OPTIONS[chosen].name, settings_given(settings, id));
    return true;
}

static void print_setting(Text *text, const Setting *setting) {
    const Option *option = &OPTIONS[setting->id];
    if (setting->id == OPT_SHAPE || setting->id == OPT_FRAMES || setting->id == OPT_DURATION ||
        option->traits & OF_RUN)
        return;
    text_format(text, " --%s", option->name);
    if (option->kind != KIND_FLAG) {
        text_add(text, " ");
        text_add_shell_word(text, setting->value);
    } else if (strcmp(setting->value, "true") != 0) {
        text_add(text, "=false");
    }
}

void command_print(Text *text, const Settings *settings) {
    text_add(text, "ndview");
    const char *shape = settings_given(settings, OPT_SHAPE);
    if (shape) {
        text_add(text, is_option(shape) ? " --shape " : " ");
        text_add_shell_word(text, shape);
    }
    for (int index = 0; index < settings_shape_count(settings); index++)
        for (size_t i = 0; i < settings->count; i++)
            if (settings->items[i].shape_index == index)
                print_setting(text, &settings->items[i]);
}
