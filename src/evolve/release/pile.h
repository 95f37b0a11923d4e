/* Records that are gathered in any order and then read by their keys, in bounded memory. They lie in a temporary
 * database without a name, so that no end of the process leaves it behind. */
#ifndef LAV_EVOLVE_RELEASE_PILE_H
#define LAV_EVOLVE_RELEASE_PILE_H

#include "base/buf.h"
#include "base/monitor.h"

typedef struct LavPiles LavPiles;
typedef struct LavPile LavPile;

typedef struct {
    LavStr key;
    size_t origin; /* the caller's to number */
    LavStr rest;
} LavPiled;

/* They end with the arena. */
LavStatus lav_piles_open(LavArena *arena, const LavMonitor *monitor, LavPiles **out, LavError **err);
LavStatus lav_pile_new(LavPiles *piles, LavPile **out, LavError **err);
LavStatus lav_pile_add(LavPile *pile, LavPiled record, LavError **err);

typedef struct LavPileReader {
    /* The record is valid only during the call. */
    void (*take)(struct LavPileReader *reader, LavPiled record);
    /* After the last record of each key. */
    void (*end_key)(struct LavPileReader *reader, LavStr key);
} LavPileReader;

/* In the order of the keys' bytes. */
LavStatus lav_pile_read(LavPile *pile, LavPileReader *reader, LavError **err);

/* Keys and the rest are made of texts, each after its length. */
void lav_pack_text(LavBuf *out, LavStr text);
/* Takes the first of them. */
LavStr lav_unpack_text(LavStr *packed);

#endif
