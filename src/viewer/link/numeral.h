/* Numbers as the window writes them into its flags. */
#pragma once

#include "base/text.h"

typedef char Numeral[40];

/* Rounds to the power of ten at or below `unit`, so that printed commands stay short. */
void numeral_round(Numeral digits, double value, double unit);

/* As against a range or a formula. */
bool slice_is_plain_number(Slice text);
