/* Numbers for keys, from 0 in the order in which they first come. Keys are compared whole, so no two share a number. */
#ifndef LAV_SAMPLE_NUMBERING_H
#define LAV_SAMPLE_NUMBERING_H

#include "sample/packed.h"

#define LAV_UNNUMBERED UINT32_MAX

typedef struct {
    LavPackedRows keys; /* by number. The next one to look up is written after them */
    struct {
        uint64_t *items; /* half of a key's hash above its number plus one; 0 is free */
        size_t count;
    } slots;
} LavNumbering;

/* Has the arena free a zeroed one, which must last as long. */
bool lav_numbering_own(LavArena *arena, LavNumbering *numbering);
/* The number of what was written to `keys.bytes` since the last call. */
LavStatus lav_number_written(LavNumbering *numbering, uint32_t *out, LavError **err);
/* LAV_UNNUMBERED if it never came. */
uint32_t lav_number_of(const LavNumbering *numbering, LavStr key);

static inline LavStatus lav_number(LavNumbering *numbering, LavStr key, uint32_t *out, LavError **err) {
    lav_buf_add(&numbering->keys.bytes, key);
    return lav_number_written(numbering, out, err);
}

static inline LavStatus lav_number_values(LavNumbering *numbering, const LavValue *values, size_t count, uint32_t *out,
                                          LavError **err) {
    lav_pack_key(&numbering->keys.bytes, values, count);
    return lav_number_written(numbering, out, err);
}

static inline size_t lav_numbered(const LavNumbering *numbering) {
    return numbering->keys.ends.count;
}

#endif
