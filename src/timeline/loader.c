#include "timeline/loader.h"

#include "os/file.h"
#include "os/threads.h"
#include "settings/resolve/shape.h"

Shape *loader_open(const Settings *settings, const ShapeNeeds *needs, const Observer *observer,
                   Text *inputs, Error *error) {
    ShapeRequest request = {.options.observer = observer, .needs = *needs};
    return shape_request_resolve(&request, settings, error) ? shape_open(&request, inputs, error)
                                                            : NULL;
}

/* Whichever of the two threads is the last to need it frees it. */
typedef struct {
    Settings settings;
    ShapeNeeds needs;
    Shape *shape;
    Text inputs;
    Text warnings; /* each is followed by a NUL */
    Error error;

    pthread_mutex_t
        lock; /* guards what follows; the rest is the loading thread's until it is done */
    pthread_cond_t finished;
    const char *task;
    double done, total;
    bool is_done, is_abandoned;
} Load;

static void load_free(Load *load) {
    settings_free(&load->settings);
    shape_free(load->shape);
    text_free(&load->inputs);
    text_free(&load->warnings);
    pthread_mutex_destroy(&load->lock);
    pthread_cond_destroy(&load->finished);
    free(load);
}

static void keep_warning(void *context, const char *message) {
    Load *load = context;
    text_append(&load->warnings, message, strlen(message) + 1);
}

static bool keep_progress(void *context, const char *task, double done, double total) {
    Load *load = context;
    pthread_mutex_lock(&load->lock);
    load->task = task;
    load->done = done;
    load->total = total;
    const bool goes_on = !load->is_abandoned;
    pthread_mutex_unlock(&load->lock);
    return goes_on;
}

static void *run_load(void *argument) {
    Load *load = argument;
    const Observer observer = {load, keep_warning, NULL, keep_progress};
    load->shape =
        loader_open(&load->settings, &load->needs, &observer, &load->inputs, &load->error);
    pthread_mutex_lock(&load->lock);
    load->is_done = true;
    const bool is_abandoned = load->is_abandoned;
    pthread_cond_signal(&load->finished);
    pthread_mutex_unlock(&load->lock);
    if (is_abandoned)
        load_free(load);
    return NULL;
}

/* Passes the progress on. If it fails, the load is no longer the caller's. */
static bool wait_for(Load *load, const Observer *observer, Error *error) {
    bool goes_on = true;
    pthread_mutex_lock(&load->lock);
    while (goes_on && !load->is_done) {
        goes_on = observer_progress(observer, load->task ? load->task : "opening", load->done,
                                    load->total, error);
        if (goes_on)
            condition_wait(&load->finished, &load->lock, 0.02);
    }
    load->is_abandoned = !goes_on;
    pthread_mutex_unlock(&load->lock);
    return goes_on;
}

Shape *loader_open_interruptibly(const Settings *settings, const ShapeNeeds *needs,
                                 const Observer *observer, Text *inputs, Error *error) {
    Load *load = malloc(sizeof *load);
    if (!load)
        return NULL;
    *load = (Load){
        .needs = *needs, .lock = PTHREAD_MUTEX_INITIALIZER, .finished = PTHREAD_COND_INITIALIZER};
    pthread_t thread;
    if (!settings_copy(&load->settings, settings) || !thread_start(&thread, run_load, load)) {
        load_free(load);
        return NULL;
    }
    if (!wait_for(load, observer, error)) {
        pthread_detach(thread);
        return NULL;
    }
    pthread_join(thread, NULL);
    for (const char *warning = NULL; (warning = paths_next(&load->warnings, warning));)
        observer_warn(observer, "%s", warning);
    Shape *shape = NULL;
    SWAP(Shape *, shape, load->shape);
    SWAP(Text, *inputs, load->inputs);
    if (!shape)
        *error = load->error;
    load_free(load);
    return shape;
}
