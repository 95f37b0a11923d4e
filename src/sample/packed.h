/* Many rows in little memory, as strings of bytes that are found by their numbers. */
#ifndef LAV_SAMPLE_PACKED_H
#define LAV_SAMPLE_PACKED_H

#include "base/error.h"
#include "base/vec.h"
#include "term/native.h"

/* So that 32 bits number them, with some to spare for "none". */
#define LAV_MOST_PACKED (UINT32_MAX - 1)

void lav_pack_values(LavBuf *out, const LavValue *values, size_t count);
/* The same, but values that SQL holds equal, as it does 1 and 1.0, give the same bytes. */
void lav_pack_key(LavBuf *out, const LavValue *values, size_t count);
/* The values borrow from `bytes`. Gives the rest of those. */
LavStr lav_unpack_values(LavStr bytes, LavValue *out, size_t count);

typedef struct {
    LavBuf bytes; /* a row is written here, and then ended */
    LAV_VEC(size_t) ends;
} LavPackedRows;

/* Has the arena free a zeroed list, which must last as long. */
bool lav_packed_own(LavArena *arena, LavPackedRows *rows);
LavStatus lav_packed_end_row(LavPackedRows *rows, LavError **err);

/* Valid until more is written. */
static inline LavStr lav_packed_row(const LavPackedRows *rows, size_t number) {
    size_t start = number ? rows->ends.items[number - 1] : 0;
    return (LavStr){rows->bytes.data ? rows->bytes.data + start : "", rows->ends.items[number] - start};
}

#endif
