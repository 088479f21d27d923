#include "export/resume.h"

#include "export/outputs.h"
#include "os/file.h"
#include "settings/options.h"

#include <sys/stat.h>

/* Adds the options in the order of their table, so that the order typed counts only among those
 * that make a list. */
static void add_in_order(Text *text, const char *command) {
    for (int round = -1; round <= OPTION_COUNT; round++) {
        for (const char *start = command; *start;) {
            const char *next = strstr(start + 1, " --");
            const size_t length = next ? (size_t)(next - start) : strlen(start);
            const int place =
                start == command
                    ? -1
                    : (int)option_list(option_find((Slice){start + 3, strcspn(start + 3, " =")},
                                                   &(Suggestion){0}));
            if (place == round)
                text_append(text, start, length);
            start += length;
        }
    }
}

static bool are_same(const char *a, const char *b) {
    /* After --with, the order says whose an option is. */
    const char *further[] = {strstr(a, " --with "), strstr(b, " --with ")};
    if (further[0] && further[1] && strcmp(further[0], further[1]) != 0)
        return false;
    if (strcmp(a, b) == 0)
        return true;
    Text first = {0}, second = {0};
    add_in_order(&first, a);
    add_in_order(&second, b);
    const bool same =
        !first.failed && !second.failed && strcmp(text_string(&first), text_string(&second)) == 0;
    text_free(&first);
    text_free(&second);
    return same;
}

bool resume_check(const char *path, const char *command, bool *is_done, Error *error) {
    struct stat status;
    *is_done = stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0;
    if (!*is_done || !command)
        return true;
    Text carried = {0};
    bool ok = output_read_command(&carried, path, error) || FAIL_WITHIN(error, "--skip-existing");
    if (ok && !are_same(text_string(&carried), command))
        ok = FAIL(error,
                  "--skip-existing: %s was made with other settings; remove the old frames, or "
                  "write to another folder\n  it has:   %.800s\n  this run: %.800s",
                  path, text_string(&carried), command);
    text_free(&carried);
    return ok;
}
