/* What is known of a shape besides its points and elements. */
#pragma once

#include "geometry/axes.h"

/* Only what a file holds may be data in any units, or a fine mesh of something smooth. */
typedef enum { MADE_BY_RULE, READ_FROM_FILE, MESHED } Origin;

/* All zeros knows nothing. */
typedef struct {
    Strings axis_names; /* as Axes has them */
    bool keeps_letters;
    Origin origin;
    bool is_from_star;  /* a section of a shape that passes through itself, so it has no inside */
    bool has_open_part; /* its file held a body that does not close, and was left out */
    bool is_compound;   /* of bodies that were put together, and are to be told apart */
    bool is_complex_curve; /* on the axes Re z, Im z, Re w and Im w */
    bool is_paper_net;     /* in the plane, and its inner edges are folds */
    Doubles tabs;          /* of such a net; see tabs.h */
    bool has_plane;
    Vector plane[2]; /* Coxeter's */
    /* The elements are those of a part of something unbounded. Its openings are the facets that are
     * only walls of the box that it was clipped to. */
    bool is_clipped;
    Indices openings;
} Traits;

/* Each keeps the memory of the traits that it replaces. */
void traits_clear(Traits *traits);

/* The traits of a shape's image under a map. Every copy of a shape gets its traits from this. */
bool traits_carry(Traits *image, const Traits *traits, const Affine *map);

/* Those that hold for any shape that is made of some of its points, in the same space. */
bool traits_take_for_part(Traits *part, const Traits *whole);

/* Adds what a whole owes to having that part. */
void traits_add_part(Traits *whole, const Traits *part);

void traits_take_plane(Traits *traits, const Traits *source);
void traits_free(Traits *traits);
