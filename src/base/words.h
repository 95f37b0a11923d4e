/* Pieces of sentences. Lack of memory marks the arena, and gives the empty text. */
#ifndef LAV_BASE_WORDS_H
#define LAV_BASE_WORDS_H

#include <stdint.h>

#include "base/vec.h"

/* The first `most` with commas between them, and then "and 7 more". NULL for none. */
const char *lav_first_of(LavArena *arena, LavTexts texts, size_t most);

static inline const char *lav_joined(LavArena *arena, LavTexts texts) {
    return lav_first_of(arena, texts, SIZE_MAX);
}

static inline const char *lav_some_of(LavArena *arena, LavTexts texts) {
    enum { FEW = 4 };
    return lav_first_of(arena, texts, FEW);
}

/* `text` with `with` for each `old`, which is not empty. */
const char *lav_replaced(LavArena *arena, const char *text, const char *old, const char *with);

/* "1 row", "2 rows". */
const char *lav_amount(LavArena *arena, uint64_t count, const char *noun);

#endif
