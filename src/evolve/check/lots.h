/* A wrapper's rows in the lots in which they are judged. Each document is one, so that many old ones can't hide a new
 * one. Those that are too small to tell anything make one more together. */
#ifndef LAV_EVOLVE_CHECK_LOTS_H
#define LAV_EVOLVE_CHECK_LOTS_H

#include "engine/load/records.h"
#include "evolve/check/memo.h"

typedef struct {
    const char *location; /* of its first document */
    const LavPortrait *portrait;
} LavLot;
typedef LAV_VEC(LavLot) LavLotList;

typedef struct {
    LavLotList documents; /* each by itself, in order */
    LavLotList lots;      /* all their rows, once */
} LavLots;

/* `memo` may be NULL. */
LavStatus lav_lots_observe(LavArena *arena, const LavRecords *records, LavMemo *memo, LavLots *out, LavError **err);

#endif
