/* Makes what version 0.2 stored mean the same now. Then a letter always meant a position, whatever
 * the columns were called, and cross(N) stood as orthoplex(N) does. */
#pragma once

#include "settings/scene.h"

/* From version 1 of the scene format. */
bool migrate_scene(Scene *scene);

/* Marks a command that is to be stored, if version 0.2 could have meant something else by it. */
void mark_stored_command(Text *command);

/* Takes off that mark, or else rewrites what version 0.2 meant otherwise. */
void migrate_stored_command(Text *command);
