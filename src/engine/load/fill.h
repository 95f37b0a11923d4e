/* Reads documents into a snapshot's table, and measures what each one gives. */
#ifndef LAV_ENGINE_LOAD_FILL_H
#define LAV_ENGINE_LOAD_FILL_H

#include "engine/load/ledger.h"

/* Appends the documents' rows to the table, and their shares to the ledger. `*rows` is how many there were. */
LavStatus lav_fill(LavCache *cache, LavLedger *ledger, const LavWrapper *wrapper, LavDocuments documents, int64_t *rows,
                   LavError **err);

/* The facts about a table without rows, where every promise holds. NULL if there is no memory. */
LavColumnFacts *lav_facts_of_nothing(LavArena *arena, const LavWrapper *wrapper);

#endif
