#include "export/provenance.h"

#include "os/file.h"
#include "settings/command.h"
#include "settings/paths.h"
#include "timeline/effects.h"

static void drop_folders(Text *result, const char *path, const char *context) {
    (void)context;
    text_add(result, file_exists(path) ? path_file_name(path) : path);
}

/* A stored command that does not say whether a letter or a column's name wins was stored when the
 * letter did. So a command that the rule may bear on says it, and is read without. */
static const char NAMES_WIN[] = " --keep-letters=false", LETTERS_WIN[] = " --keep-letters";

static bool holds_any(const char *text, const char *const *parts) {
    while (*parts && !strcasestr(text, *parts))
        parts++;
    return *parts != NULL;
}

static bool leaves_letters_open(const char *command) {
    static const char *const sources_of_names[] = {".csv",  ".tsv",    ".txt",      ".dat",
                                                   ".json", "shadow(", "ndview - ", NULL};
    static const char *const uses_of_axes[] = {
        "--cut ", "--rotate", "--spin", "--color-by", "--with", "<", ">", "\"", NULL};
    return !strstr(command, LETTERS_WIN) && !strstr(command, " --scene ") &&
           holds_any(command, sources_of_names) && holds_any(command, uses_of_axes);
}

void provenance_migrate(Text *command) {
    char *mark = command->count ? strstr(command->items, NAMES_WIN) : NULL;
    if (mark) {
        memmove(mark, mark + strlen(NAMES_WIN), strlen(mark + strlen(NAMES_WIN)) + 1);
        command->count -= strlen(NAMES_WIN);
    } else if (leaves_letters_open(text_string(command))) {
        text_add(command, LETTERS_WIN);
    }
}

bool provenance_describe(Text *command, const Timeline *timeline, const Settings *flags) {
    Settings settings = {0};
    const bool ok =
        settings_copy(&settings, timeline_is_plain(timeline) ? &timeline->settings : flags) &&
        settings_rewrite_paths(&settings, drop_folders, NULL);
    if (timeline_is_plain(timeline))
        settings_remove(&settings, OPT_SCENE);
    if (timeline_is_plain(timeline) && !timeline_uses_shaders(timeline))
        settings_remove(&settings, OPT_FPS);
    settings_remove(&settings, OPT_PRINT_SIZE);
    settings_remove(&settings, OPT_STRUT_WIDTH);
    command_print(command, &settings);
    if (leaves_letters_open(text_string(command)))
        text_add(command, NAMES_WIN);
    settings_free(&settings);
    return ok && !command->failed;
}

bool provenance_name_shape(Text *name, const Settings *settings) {
    Settings copy = {0};
    const bool ok =
        settings_copy(&copy, settings) && settings_rewrite_paths(&copy, drop_folders, NULL);
    if (ok)
        text_add(name, settings_shape_name(&copy));
    settings_free(&copy);
    return ok && !name->failed;
}
