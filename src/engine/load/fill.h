/* Reads documents into a snapshot's table, and measures what each one gives. */
#ifndef LAV_ENGINE_LOAD_FILL_H
#define LAV_ENGINE_LOAD_FILL_H

#include "engine/load/ledger.h"
#include "engine/load/shape.h"

/* Appends the documents' rows to the table, and their shares to the ledger. `*rows` is how many there were. */
LavStatus lav_fill(LavCache *cache, LavLedger *ledger, const LavWrapper *wrapper, LavDocuments documents, int64_t *rows,
                   LavError **err);

/* Reads one document, which is not RDF, for an engine that holds the rows itself. `share` has its serial, and gets what
 * is measured. Safe on any thread. */
LavStatus lav_read_share(LavArena *arena, const LavWrapper *wrapper, const LavDocument *document, LavRowSink rows,
                         const LavMonitor *monitor, LavShare *share, LavError **err);

/* The facts about a table without rows, where every promise holds. NULL if there is no memory. */
LavColumnFacts *lav_facts_of_nothing(LavArena *arena, const LavWrapper *wrapper);

#endif
