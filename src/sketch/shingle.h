/* Text as it is compared, and its shingles. Stored signatures depend on both. */
#ifndef LAV_SKETCH_SHINGLE_H
#define LAV_SKETCH_SHINGLE_H

#include <stdint.h>

#include "base/buf.h"

/* Appends `text` in lower case and without accents, with one space for each run of what is no letter or digit, and none
 * at its ends. A plain number keeps its sign and point, and loses the zeros that end its fraction. */
void lav_normalise(LavBuf *out, LavStr text);
/* The same in the arena, which lack of memory marks. */
LavStr lav_normalised(LavArena *arena, LavStr text);

/* The most shingles that normalised text of `length` bytes has. */
static inline size_t lav_shingle_limit(size_t length) {
    return length + 1;
}

/* Writes each run of three bytes of normalised text, and gives their count, repeats included. Spaces are left out, so
 * that "ps-lx350" and "pslx 350" are alike, and each end counts as a byte. A shingle is its bytes, not a hash. */
size_t lav_shingles(LavStr normalised, uint32_t *out);

#endif
