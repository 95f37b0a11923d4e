/* A wrapper's portraits in the cache, each under a hash of all that it was made from. Any fault in the file only means
 * that they are made again. */
#ifndef LAV_EVOLVE_CHECK_MEMO_H
#define LAV_EVOLVE_CHECK_MEMO_H

#include "catalog/model.h"
#include "evolve/check/portrait.h"

typedef struct {
    LavArena *arena;
    const char *path;
    LavStr text;  /* as it was found */
    LavMap known; /* portraits by their keys */
    LavBuf kept;  /* the text that it will have */
} LavMemo;

/* `*out` ends with `arena`. */
LavStatus lav_memo_open(LavArena *arena, const LavModel *model, const LavWrapper *wrapper, LavMemo **out,
                        LavError **err);
/* NULL if it, or `memo`, is absent. */
const LavPortrait *lav_memo_find(const LavMemo *memo, uint64_t key);
/* Only what is kept, again or for the first time, is saved. `memo` may be NULL. */
void lav_memo_keep(LavMemo *memo, uint64_t key, const LavPortrait *portrait);
LavStatus lav_memo_save(LavMemo *memo, LavError **err);

#endif
