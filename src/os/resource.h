/* Files of the source tree that are compiled into the program: shaders and bundled shapes. */
#pragma once

typedef struct {
    const char *folder; /* as in the source tree, such as "shaders/post" */
    const char *name;
    const char *text;
} Resource;

/* Ends with an entry of NULLs. */
extern const Resource resources[];

/* The text of the file `name` followed by `ending`, or NULL. */
const char *resource_find(const char *folder, const char *name, const char *ending);
