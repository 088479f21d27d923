/* Threads, and how many are worth having. */
#pragma once

#include "base/parallel.h"

#include <pthread.h>

/* The cores that this process may run on. */
int threads_available(void);

/* The thread blocks every signal, so that one always interrupts the thread that can act on it. */
bool thread_start(pthread_t *thread, void *(*run)(void *argument), void *argument);

Parallel threads_parallel(int threads);

/* On a clock that never goes back. */
double seconds_now(void);

/* As pthread_cond_wait, but for no longer than that. */
void condition_wait(pthread_cond_t *condition, pthread_mutex_t *lock, double seconds);
