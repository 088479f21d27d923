/* What can be opened: recent files, the shapes that have names, and paths. */
#pragma once

#include "base/strings.h"

/* Names, each with a few words on what it is. All zeros is empty. */
typedef struct {
    Strings names, notes;
} NameList;

void name_list_free(NameList *list);

/* Replaces the list with all that holds `word`, the best matches first. With `has_paths`, the
 * files and folders that begin with it are among them. */
bool catalogue_search(NameList *list, const char *word, bool has_paths);

/* Puts a whole path first among the recent files, which are kept in the user's state folder. */
void catalogue_remember(const char *path);
