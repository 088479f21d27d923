#include "export/provenance.h"

#include "base/file.h"
#include "export/png.h"
#include "render/plan.h"
#include "render/svg/svg.h"
#include "scene/command.h"

#include <spng.h>

static void drop_folders(Text *result, const char *path, const char *context) {
    (void)context;
    text_add(result, file_exists(path) ? path_file_name(path) : path);
}

bool provenance_describe(Text *command, const Show *show, const Settings *flags) {
    Settings settings = {0};
    const bool ok = settings_copy(&settings, show_is_plain(show) ? &show->settings : flags) &&
                    settings_rewrite_paths(&settings, drop_folders, NULL);
    if (show_is_plain(show))
        settings_remove(&settings, OPT_SCENE);
    if (show_is_plain(show) && !show_uses_shaders(show))
        settings_remove(&settings, OPT_FPS);
    settings_remove(&settings, OPT_PRINT_SIZE);
    settings_remove(&settings, OPT_STRUT_WIDTH);
    command_print(command, &settings);

    settings_free(&settings);
    return ok && !command->failed;
}

bool provenance_is_picture(const char *path) {
    return string_ends_with(path, ".png") || string_ends_with(path, ".svg");
}

static void read_png(Text *command, const Text *file) {
    spng_ctx *decoder = spng_ctx_new(0);
    struct spng_text entries[64];
    uint32_t count = 0;
    const bool listed = decoder && !spng_set_png_buffer(decoder, text_string(file), file->count) &&
                        !spng_get_text(decoder, NULL, &count) && count <= LENGTH(entries) &&
                        !spng_get_text(decoder, entries, &count);
    for (uint32_t i = 0; listed && i < count; i++)
        if (strcmp(entries[i].keyword, PNG_COMMAND_KEY) == 0)
            text_append(command, entries[i].text, strnlen(entries[i].text, entries[i].length));
    spng_ctx_free(decoder);
}

static void read_svg(Text *command, const Text *file) {
    static const char *const entities[][2] = {
        {"&amp;", "&"}, {"&lt;", "<"}, {"&gt;", ">"}, {"&quot;", "\""}, {"&apos;", "'"}};
    const char *c = strstr(text_string(file), SVG_COMMAND_START);
    for (c = c ? c + strlen(SVG_COMMAND_START) : ""; *c && *c != '<';) {
        size_t i = 0;
        while (i < LENGTH(entities) && strncmp(c, entities[i][0], strlen(entities[i][0])) != 0)
            i++;
        text_append(command, i < LENGTH(entities) ? entities[i][1] : c, 1);
        c += i < LENGTH(entities) ? strlen(entities[i][0]) : 1;
    }
}

bool provenance_read(Text *command, const char *path, Error *error) {
    Text file = {0};
    const bool ok = file_read(path, &file, error);
    if (ok)
        (strncmp(text_string(&file), "\x89PNG", 4) == 0 ? read_png : read_svg)(command, &file);
    text_free(&file);
    return ok &&
           (command->count ||
            FAIL(error,
                 "%s: this picture does not say how it was made; only those that ndview wrote do",
                 path));
}
