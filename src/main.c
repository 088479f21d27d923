/* The only file that prints messages, handles signals or decides the exit status. */
#include "base/file.h"
#include "export/export.h"
#include "scene/command.h"
#include "shapes/names.h"
#include "viewer/viewer.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

typedef struct {
    bool quiet;
    bool line_in_use; /* by the progress */
    double started, shown;
} Console;

/* While files are being written, a signal asks the work to stop and clean up. Before that there is
 * nothing to clean up, so it ends the program at once, as does a second one. */
static volatile sig_atomic_t caught_signal, is_writing;

static void on_signal(int number) {
    static const char message[] = "ndview: interrupted\n";
    if (!is_writing || caught_signal)
        _exit(write(STDERR_FILENO, message, sizeof message - 1) < 0 ? 1 : 128 + number);
    caught_signal = number;
}

static void set_up_process(void) {
    /* A closed standard stream must not be taken by the first file opened. Reading from /dev/null
     * keeps its number, and writes to it still fail. */
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", O_RDONLY);
    static const int stops[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < LENGTH(stops); i++)
        if (stops[i] != SIGHUP || signal(SIGHUP, SIG_IGN) != SIG_IGN)
            sigaction(stops[i], &(struct sigaction){.sa_handler = on_signal}, NULL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

static void clear_progress(Console *console) {
    if (console->line_in_use)
        fputs("\r\033[K", stderr);
    console->line_in_use = false;
}

static void warn(void *context, const char *message) {
    Console *console = context;
    clear_progress(console);
    if (!console->quiet)
        fprintf(stderr, "ndview: %s\n", message);
}

static bool show_progress(void *context, const char *task, double done, double total) {
    Console *console = context;
    struct timespec clock;
    clock_gettime(CLOCK_MONOTONIC, &clock);
    const double now = (double)clock.tv_sec + (double)clock.tv_nsec / 1e9;
    if (done == 0) {
        console->started = console->shown = now;
    } else if (done == total) {
        clear_progress(console);
    } else if (!console->quiet && now - console->shown > 0.2 && isatty(STDERR_FILENO)) {
        const long left = (long)((now - console->started) * (total - done) / done + 0.999);
        fprintf(stderr, "\r%s: %.0f of %.0f, %ld:%02ld left\033[K", task, done, total, left / 60,
                left % 60);
        console->line_in_use = true;
        console->shown = now;
    }
    return !caught_signal;
}

static void note_writing(void *context) {
    (void)context;
    is_writing = true;
}

/* Appends what the options that only print a text ask for. */
static void answer(const Settings *flags, Text *text) {
    if (settings_flag(flags, OPT_HELP))
        options_describe(text);
    else if (settings_flag(flags, OPT_VERSION))
        text_add(text, "ndview " NDVIEW_VERSION "\n");
    else if (settings_flag(flags, OPT_LIST))
        names_describe(text);
    else if (settings_given(flags, OPT_COMPLETIONS))
        options_write_completions(text, settings_given(flags, OPT_COMPLETIONS));
}

static bool run(const Settings *flags, Console *console, Error *error) {
    const Observer observer = {console, warn, show_progress, note_writing};
    console->quiet = settings_flag(flags, OPT_QUIET);
    Text text = {0};
    answer(flags, &text);
    const bool ok =
        text.count || text.failed
            ? file_write("-", &text, error)
            : (export_is_asked_for(flags) ? export_run : viewer_run)(flags, &observer, error);
    text_free(&text);
    return ok;
}

int main(int argc, char **argv) {
    set_up_process();
    Settings flags = {0};
    Console console = {0};
    Error error = {0};
    const bool ok =
        command_parse(&flags, argc - 1, argv + 1, &error) && run(&flags, &console, &error);
    settings_free(&flags);
    clear_progress(&console);
    if (ok)
        return 0;
    fprintf(stderr, "ndview: %s\n", caught_signal ? "interrupted" : error_message(&error));
    return caught_signal ? 128 + caught_signal : error.usage ? 2 : 1;
}
