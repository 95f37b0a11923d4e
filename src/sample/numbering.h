/* Numbers for keys, from 0 in the order in which they first come. Keys are compared whole, so no two share a number. */
#ifndef LAV_SAMPLE_NUMBERING_H
#define LAV_SAMPLE_NUMBERING_H

#include "sample/packed.h"

#define LAV_UNNUMBERED UINT32_MAX
enum { LAV_NUMBERED_AT_ONCE = 256 };

typedef struct LavNumbering {
    LavPackedRows keys; /* by number */
    LavBuf key;         /* for the caller to write one in */
    struct {
        uint64_t *items; /* half of a key's hash above its number plus one; 0 is free */
        size_t count;
    } slots;
} LavNumbering;

/* Has the arena free a zeroed one, which must last as long. */
bool lav_numbering_own(LavArena *arena, LavNumbering *numbering);
/* One that lives in the arena. NULL if there is no memory. */
LavNumbering *lav_numbering_new(LavArena *arena);
LavStatus lav_number(LavNumbering *numbering, LavStr key, uint32_t *out, LavError **err);
/* The same for its own `key`, which is then empty. */
LavStatus lav_number_written(LavNumbering *numbering, uint32_t *out, LavError **err);
/* The same, but faster, for up to LAV_NUMBERED_AT_ONCE keys. Their numbers are written `stride` apart. */
LavStatus lav_number_each(LavNumbering *numbering, const LavPackedRows *keys, uint32_t *out, size_t stride,
                          LavError **err);
/* LAV_UNNUMBERED if it never came. */
uint32_t lav_number_of(const LavNumbering *numbering, LavStr key);

static inline size_t lav_numbered(const LavNumbering *numbering) {
    return numbering->keys.ends.count;
}

#endif
