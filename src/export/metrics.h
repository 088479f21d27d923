/* What --measure and --info work out about a section, beyond its counts. */
#pragma once

#include "geometry/measure.h"
#include "view/cuts.h"

/* The different values among many, rising. */
typedef struct {
    Doubles values; /* none if there are more than MOST_DISTINCT */
    size_t count;
    Interval range;
} Distinct;

enum { MOST_DISTINCT = 10000 };

/* All zeros is empty. */
typedef struct {
    Measure measure;
    double circumradius; /* NaN if there is none */
    Distinct edge_lengths, angles;
} Metrics;

bool metrics_find(Metrics *metrics, const Section *section, Error *error);
void metrics_free(Metrics *metrics);

long euler_characteristic(const Lattice *lattice);

/* That of the outside of its bodies or, if it is only a surface, of itself. */
bool find_boundary_euler(const Section *section, long *euler);
