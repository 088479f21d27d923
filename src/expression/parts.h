/* The operations that take a shape apart: its corners, one of its elements, or its net. */
#pragma once

#include "expression/operands.h"

Counter count_truncation, count_net;
Maker make_truncation, make_rectification, make_vertex_figure, make_element, make_net;
