/* Builds a section of any region from its farthest points, by Lassez's convex hull method: it takes
 * the hull of a few, asks for the farthest point beyond each facet, and stops when none lies
 * beyond. The work follows the size of the result. */
#pragma once

#include "convex/question.h"

/* The region's facets have no numbers, so each cell is told by a hash of its normal. */
SectionFinder probe_section;
