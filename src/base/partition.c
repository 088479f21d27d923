#include "base/partition.h"

#include "base/error.h"

bool partition_reset(Partition *partition, size_t count) {
    TRY(RESIZE(partition, count));
    for (uint32_t i = 0; i < count; i++)
        partition->items[i] = (PartitionLink){i, false};
    return true;
}

PartitionLink partition_find(Partition *partition, uint32_t item) {
    bool flipped = false;
    while (partition->items[item].next != item) {
        PartitionLink *link = &partition->items[item];
        const PartitionLink onward = partition->items[link->next];
        *link = (PartitionLink){onward.next, link->flipped != onward.flipped};
        flipped ^= link->flipped;
        item = link->next;
    }
    return (PartitionLink){item, flipped};
}

bool partition_join(Partition *partition, uint32_t a, uint32_t b, bool flipped) {
    const PartitionLink x = partition_find(partition, a), y = partition_find(partition, b);
    const bool between_leaders = (x.flipped != y.flipped) != flipped;
    if (x.next == y.next)
        return !between_leaders;
    partition->items[MAX(x.next, y.next)] = (PartitionLink){MIN(x.next, y.next), between_leaders};
    return true;
}
