/* Some of a column's values, among which those near a text are quickly found. */
#ifndef LAV_REPAIR_SPELLINGS_H
#define LAV_REPAIR_SPELLINGS_H

#include "repair/frame.h"

enum { LAV_MOST_NEAR = 128 };

typedef struct LavSpellings LavSpellings;

/* Of the values whose count is `fewest` or more. NULL if there is no memory. */
LavSpellings *lav_spellings_new(LavArena *arena, const LavFrame *frame, uint32_t column, const uint32_t *counts,
                                uint32_t fewest);
/* Writes the values that are worth comparing with `text`, and gives their count. Lack of memory marks the arena. */
size_t lav_spellings_near(LavSpellings *spellings, LavStr text, uint32_t out[static LAV_MOST_NEAR]);

#endif
