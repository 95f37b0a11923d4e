/* The frequent items of a stream, after Misra and Gries (1982). Whenever the counters outgrow their capacity, the
 * lesser half are dropped. A new counter notes, as its slack, the most that a dropped one can have had. So:
 *   1. an item's true count is from its counter's `count` to `count + slack`;
 *   2. an item without a counter has occurred at most `floor` times;
 *   3. no slack is above `floor`, which is at most 2/capacity of all the items, and 0 while all have had room.
 * Lack of memory marks the arena. */
#ifndef LAV_SKETCH_FREQUENT_H
#define LAV_SKETCH_FREQUENT_H

#include "sketch/tally.h"

/* Set the first two, and leave the rest zero. */
typedef struct {
    LavArena *arena;
    size_t capacity;
    uint64_t floor;
    LavTextTally tally;
} LavFrequent;

/* `text` only labels the item, and may be a part of it. */
void lav_frequent_add(LavFrequent *frequent, uint64_t hash, LavStr text, uint64_t times);
void lav_frequent_merge(LavFrequent *frequent, const LavFrequent *other);
/* Writes the highest counters, the earlier first among equals, and gives their number. It leaves out those that a
 * dropped item may have equalled. */
size_t lav_frequent_top(const LavFrequent *frequent, LavCounter *out, size_t most);

#endif
