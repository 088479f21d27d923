/* What is kept of a shape from one opening to the next: its files, and its parts that do not move.
 */
#pragma once

#include "base/text.h"

typedef struct Stock Stock;

/* It lasts until each that has made or shared it has released it. */
Stock *stock_create(void);
Stock *stock_share(Stock *stock);
void stock_release(Stock *stock);

/* From now on it keeps nothing new, since each frame of a film may bring something. */
void stock_close(Stock *stock);

/* Adds the files that were read to a list of paths. */
void stock_list_inputs(Stock *stock, Text *paths);
