#include "export/provenance.h"

#include "os/file.h"
#include "settings/command.h"
#include "settings/migration.h"
#include "settings/paths.h"
#include "timeline/effects.h"

static void drop_folders(Text *result, const char *path, const char *context) {
    (void)context;
    text_add(result, file_exists(path) ? path_file_name(path) : path);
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
    mark_stored_command(command);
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
