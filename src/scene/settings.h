/* Settings as the user wrote them: options and their text, in order. Since they stay text, flags,
 * scene files, the panel and printed commands convert into one another with no loss. */
#pragma once

#include "scene/options.h"

typedef struct {
    OptionId id;
    char *value; /* a flag's is "true" or "false" */
} Setting;

/* All zeros is empty. */
typedef ARRAY(Setting) Settings;

void settings_clear(Settings *settings);
void settings_free(Settings *settings);

/* Adds to a list, or replaces the earlier value. */
bool settings_put(Settings *settings, OptionId id, Slice value);

/* As settings_put, after checking what can be checked without a shape or a time. */
bool settings_accept(Settings *settings, OptionId id, const char *value, Error *error);

void settings_remove_at(Settings *settings, size_t place);

/* Removes the whole list that `id` adds to. */
void settings_remove(Settings *settings, OptionId id);

/* Whether one would replace the other, alone or with the rest of its list. */
bool settings_compete(const Setting *a, const Setting *b);

/* Lays `above` over `settings`: lists replace lists, and values replace values. */
bool settings_override(Settings *settings, const Settings *above);

bool settings_copy(Settings *copy, const Settings *settings);

/* The last value given, or NULL. */
const char *settings_given(const Settings *settings, OptionId id);

/* The same, or else the default. */
const char *settings_text(const Settings *settings, OptionId id);

bool settings_flag(const Settings *settings, OptionId id);
int settings_whole(const Settings *settings, OptionId id);
int settings_choice(const Settings *settings, OptionId id);

/* Whether anything spins, or is a range or a formula in t. */
bool settings_animate(const Settings *settings);

/* Appends the text that is to stand for `path`. */
typedef void PathRewriter(Text *result, const char *path, const char *context);

/* Rewrites whatever could be a file's name: whole values, what follows "NAME=", quoted files. */
bool settings_rewrite_paths(Settings *settings, PathRewriter *rewrite, const char *context);
