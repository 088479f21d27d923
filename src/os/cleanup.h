/* What must be undone if the program is stopped by a signal: files that are half written, and a
 * child process. */
#pragma once

#include <sys/types.h>

/* `path` must stay where it is until it is forgotten. */
void cleanup_add_file(const char *path);
void cleanup_forget_file(const char *path);

/* 0 for none. */
void cleanup_set_process(pid_t process);

/* Kills the process and removes the files. A signal handler may call it. */
void cleanup_now(void);
