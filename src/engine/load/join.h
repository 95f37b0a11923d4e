/* The snapshot of a derived wrapper: the pairs of nodes that a lav:join relates. */
#ifndef LAV_ENGINE_LOAD_JOIN_H
#define LAV_ENGINE_LOAD_JOIN_H

#include "engine/load/ledger.h"

/* What it is made from. */
typedef struct {
    const LavSnapshotFacts *child, *parent;
} LavJoinInputs;

/* Its one document, whose stamp changes whenever either snapshot does. */
LavDocument lav_join_document(LavJoinInputs inputs);
/* Fills its empty table, and records that document's share. */
LavStatus lav_fill_join(LavArena *arena, LavCache *cache, LavLedger *ledger, const LavWrapper *wrapper,
                        LavJoinInputs inputs, LavError **err);

#endif
