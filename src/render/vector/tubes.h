/* Turns struts and balls into flat marks. */
#pragma once

#include "render/vector/tracer.h"

/* Adds every batch of tubes, and puts each item in the tracer's order. */
bool trace_tubes(Tracer *tracer);
