/* Builds a section of a plain region, by restricting its inequalities to the flat that the cuts
 * leave. Only the polytope that they bound there is ever built. */
#pragma once

#include "convex/question.h"

/* Each cell has the number of its inequality. Those that hold the whole flat are left out. */
SectionFinder restrict_section;
