/* Texts with their counts, in the order in which they came. They are told apart by their hashes. A zeroed tally is
 * empty. It grows in an arena, and uses the room of what is dropped again. */
#ifndef LAV_SKETCH_TALLY_H
#define LAV_SKETCH_TALLY_H

#include <stdint.h>

#include "base/vec.h"

typedef struct {
    uint64_t hash;
    uint64_t count;
    uint64_t slack; /* what a sketch may have missed of the count */
    size_t start, length;
} LavCounter;

typedef struct {
    LAV_VEC(LavCounter) counters;
    uint32_t *slots; /* a counter's index plus one, or 0 */
    size_t slot_count;
    char *texts;
    size_t bytes, room;
} LavTextTally;

/* The hash's counter, or a new one at zero with a copy of `text`. Valid until the next change. NULL, with the arena
 * marked, if there is no memory. */
LavCounter *lav_text_tally_counter(LavArena *arena, LavTextTally *tally, uint64_t hash, LavStr text);
/* The same, but NULL if it has none. */
LavCounter *lav_text_tally_find(const LavTextTally *tally, uint64_t hash);
/* Those whose count and slack together are `floor` or less. */
void lav_text_tally_drop(LavTextTally *tally, uint64_t floor);

static inline LavStr lav_text_tally_text(const LavTextTally *tally, const LavCounter *counter) {
    return (LavStr){tally->texts + counter->start, counter->length};
}

#endif
