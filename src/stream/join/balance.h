/* Splitting, merging and moving cells, by their sizes and by the work that they have been measured to cause. */
#ifndef LAV_STREAM_JOIN_BALANCE_H
#define LAV_STREAM_JOIN_BALANCE_H

#include "stream/join/layout.h"

typedef struct {
    uint64_t splits, merges, moves;
} LavCellChanges;

/* Changes the layout alone, and adds to `changes`. The records must then be seated anew. */
void lav_balance(LavJoinLayout *layout, unsigned partitions, const LavSeat *seats, size_t count,
                 LavCellChanges *changes);

#endif
