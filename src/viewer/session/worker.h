/* The session's thread. It loads, cuts and draws, so that the event thread never has to wait. */
#pragma once

#include "settings/settings.h"
#include "viewer/link/mailbox.h"

typedef struct SessionWorker SessionWorker;

/* All three must outlive it. Warnings go to `console`. */
SessionWorker *worker_start(const Settings *flags, Mailbox *mailbox, const Observer *console);

typedef enum { WORKER_OPENING, WORKER_RUNNING, WORKER_FAILED } WorkerState;

WorkerState worker_state(const SessionWorker *worker);

/* Of the picture that the flags ask for. It must be running. */
void worker_first_size(const SessionWorker *worker, int size[2]);

/* Closes the mailbox, lets an export finish, and frees it. Fails if its shape could not be opened.
 */
bool worker_stop(SessionWorker *worker, Error *error);
