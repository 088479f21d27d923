/* Numbers as binary files hold them. */
#pragma once

#include "base/text.h"

typedef struct {
    char kind; /* 'i' for signed, 'u' for unsigned or 'f' for floating */
    int size;  /* 1, 2, 4 or 8 bytes; a float has 4 or 8 */
    bool is_big_endian;
} NumberType;

/* An integer's bits, with its sign extended. */
uint64_t binary_bits(const char *bytes, NumberType type);
double binary_number(const char *bytes, NumberType type);
