/* Everything that a command asks to see: its shots, laid out in time and ready to be drawn. */
#pragma once

#include "scene/shelf.h"
#include "scene/stage.h"

typedef struct {
    bool pictures;    /* fit the cameras */
    bool whole;       /* build every rank, not just those that a picture needs */
    bool interactive; /* build them anyway where that is cheap; an animation gets a length */
    bool timed;       /* even what stands still lasts the default duration, as a film does */
    bool types;       /* sort the cells into types */
    bool measures;
    bool lattices; /* sections are saved as shapes */
    const Observer *observer;
} ShowNeeds;

/* Threads may share one. All zeros is empty. */
typedef struct {
    Script script;     /* the scene file, less what the flags override */
    Settings settings; /* the scene's own, with the flags laid over them */
    ARRAY(Shot) shots;
    int frames;
    double fps;
    int width, height;
} Show;

/* The shapes belong to `shelf`. A show must stay where it was opened. */
bool show_open(Show *show, const Settings *flags, Shelf *shelf, const ShowNeeds *needs,
               Error *error);
void show_free(Show *show);

/* Frees the shapes of `shelf` that the show does not use. */
void show_tidy_shelf(const Show *show, Shelf *shelf);

/* The frames that --frame-range asks for, or else all. */
bool show_frame_range(const Show *show, int *first, int *last, Error *error);

/* Appends the options that pick one frame of it; nothing for a still. */
void show_print_frame(const Show *show, int frame, Text *command);

/* Whether its settings alone describe it, with no need of the scene file. */
bool show_is_plain(const Show *show);

/* Adds the paths of its shapes, its scene and its textures to a list. */
void show_list_inputs(const Show *show, Text *paths);

/* What is on screen at one frame: a shot, or two and how far the transition has got. */
typedef struct {
    int count;
    const Shot *shots[2];
    double frames[2]; /* within each */
    double progress;
    double seconds;
    Stage *stages[2]; /* kept between calls; all zeros is ready for use */
} Moment;

/* Finds the shots, and makes sure that there is a stage for each. */
bool moment_find(Moment *moment, const Show *show, double frame);

/* Also makes their drawings. */
bool moment_draw(Moment *moment, const Show *show, double frame, Error *error);
void moment_free(Moment *moment);
