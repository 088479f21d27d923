/* Union-find in which each item also knows whether it is flipped against its part's leader, which
 * is what orienting a surface needs. A part's leader is its lowest item. */
#pragma once

#include "base/array.h"

typedef struct {
    uint32_t next;
    bool flipped; /* against `next` */
} PartitionLink;

typedef ARRAY(PartitionLink) Partition;

/* Makes `count` parts of one item each. */
bool partition_reset(Partition *partition, size_t count);

/* The leader as `next`, and whether `item` is flipped against it. */
PartitionLink partition_find(Partition *partition, uint32_t item);

/* Returns false if the two were already joined the other way round. */
bool partition_join(Partition *partition, uint32_t a, uint32_t b, bool flipped);
