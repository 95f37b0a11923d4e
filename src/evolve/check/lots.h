/* A wrapper's rows in the lots in which they are judged. Each document is one, so that many old ones can't hide a new
 * one. Those that are too small to tell anything make one more together. */
#ifndef LAV_EVOLVE_CHECK_LOTS_H
#define LAV_EVOLVE_CHECK_LOTS_H

#include "engine/load/records.h"
#include "evolve/check/album.h"

typedef struct {
    const LavDocument *document; /* its first */
    const LavPortrait *portrait;
} LavLot;
typedef LAV_VEC(LavLot) LavLotList;

typedef struct {
    LavLotList documents; /* each by itself, in order */
    LavLotList lots;      /* all their rows, once */
} LavLots;

/* Those of an attribute that fills a feature. */
const LavTraits *lav_lot_traits(LavLot lot, const char *name);

/* Whether an attribute that nearly all of a baseline's `rows` have is missing from most of the lot's. */
bool lav_has_dwindled(const LavTraits *normal, uint64_t rows, LavLot lot);
/* Their documents' unread fields, in the order first seen. */
LavTexts lav_lots_unread(LavArena *arena, const LavLots *lots);

/* `album` may be NULL. A malformed document is reported, and left out; the others are observed all the same. */
LavStatus lav_lots_observe(LavArena *arena, const LavRecords *records, LavAlbum *album, LavLots *out, LavError **err);

#endif
