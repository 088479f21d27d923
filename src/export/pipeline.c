#include "export/pipeline.h"

#include <pthread.h>
#include <signal.h>

typedef struct {
    Parcel parcel;
    enum { PENDING, MADE, FAILED } state;
} Slot;

typedef struct {
    const Pipeline *pipeline;
    Slot *slots; /* frame number i of the run uses slot i modulo their count */
    int slot_count;
    pthread_mutex_t lock; /* guards the slots' states and what follows */
    pthread_cond_t begun, made;
    int begun_count, taken_count;
    bool closing;
} Queue;

static void *run_worker(void *argument) {
    Queue *queue = argument;
    Bench bench = {.canvas = canvas_create()};
    pthread_mutex_lock(&queue->lock);
    while (!queue->closing) {
        if (queue->taken_count == queue->begun_count) {
            pthread_cond_wait(&queue->begun, &queue->lock);
            continue;
        }
        Slot *slot = &queue->slots[queue->taken_count++ % queue->slot_count];
        pthread_mutex_unlock(&queue->lock);
        const bool ok = slot->parcel.skipped ||
                        (bench.canvas &&
                         queue->pipeline->work(queue->pipeline->context, &slot->parcel, &bench));
        pthread_mutex_lock(&queue->lock);
        slot->state = ok ? MADE : FAILED;
        pthread_cond_signal(&queue->made);
    }
    pthread_mutex_unlock(&queue->lock);
    moment_free(&bench.moment);
    canvas_free(bench.canvas);
    image_free(&bench.image);
    RELEASE(&bench.scratch);
    return NULL;
}

static bool begin(Queue *queue, int index, Error *error) {
    const Pipeline *pipeline = queue->pipeline;
    Slot *slot = &queue->slots[index % queue->slot_count];
    slot->parcel.frame = pipeline->first + index * pipeline->stride;
    slot->parcel.skipped = slot->parcel.is_drawn = false;
    slot->parcel.caveat = NULL;
    text_clear(&slot->parcel.bytes);
    text_clear(&slot->parcel.companion);
    if (pipeline->begin && !pipeline->begin(pipeline->context, &slot->parcel)) {
        *error = slot->parcel.error;
        return false;
    }
    pthread_mutex_lock(&queue->lock);
    slot->state = PENDING;
    queue->begun_count++;
    pthread_cond_signal(&queue->begun);
    pthread_mutex_unlock(&queue->lock);
    return true;
}

static bool finish(Queue *queue, int index, Error *error) {
    const Pipeline *pipeline = queue->pipeline;
    Slot *slot = &queue->slots[index % queue->slot_count];
    pthread_mutex_lock(&queue->lock);
    while (slot->state == PENDING)
        pthread_cond_wait(&queue->made, &queue->lock);
    pthread_mutex_unlock(&queue->lock);
    TRY(observer_progress(pipeline->observer, pipeline->task, index + 1, pipeline->count, error));
    if (slot->state == MADE &&
        (slot->parcel.skipped || pipeline->finish(pipeline->context, &slot->parcel)))
        return true;
    *error = slot->parcel.error;
    return false;
}

static bool feed(Queue *queue, Error *error) {
    TRY(observer_progress(queue->pipeline->observer, queue->pipeline->task, 0,
                          queue->pipeline->count, error));
    for (int begun = 0, finished = 0; finished < queue->pipeline->count;) {
        const bool has_room =
            begun < queue->pipeline->count && begun - finished < queue->slot_count;
        TRY(has_room ? begin(queue, begun++, error) : finish(queue, finished++, error));
    }
    return true;
}

/* The workers block every signal, so that one always interrupts the thread that can act on it. */
static int start_workers(Queue *queue, pthread_t *threads, int wanted) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int started = 0;
    while (started < wanted && pthread_create(&threads[started], NULL, run_worker, queue) == 0)
        started++;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}

bool pipeline_run(const Pipeline *pipeline, Error *error) {
    const int jobs = MIN(pipeline->jobs, pipeline->count);
    Queue queue = {
        .pipeline = pipeline,
        .slot_count = jobs + 2,
        .slots = calloc((size_t)jobs + 2, sizeof(Slot)),
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .begun = PTHREAD_COND_INITIALIZER,
        .made = PTHREAD_COND_INITIALIZER,
    };
    pthread_t *threads = calloc((size_t)jobs, sizeof *threads);
    const int started = queue.slots && threads ? start_workers(&queue, threads, jobs) : 0;
    const bool ok = started && feed(&queue, error);
    pthread_mutex_lock(&queue.lock);
    queue.closing = true;
    pthread_cond_broadcast(&queue.begun);
    pthread_mutex_unlock(&queue.lock);
    for (int i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
    for (int i = 0; queue.slots && i < queue.slot_count; i++) {
        Parcel *parcel = &queue.slots[i].parcel;
        text_free(&parcel->path);
        text_free(&parcel->bytes);
        text_free(&parcel->companion);
        text_free(&parcel->companion_path);
        image_free(&parcel->image);
    }
    free(queue.slots);
    free(threads);
    return ok;
}
