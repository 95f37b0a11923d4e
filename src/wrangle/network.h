/* The network transducer, which runs the others until none has anything to do.
 *
 * A transducer is stale if it has never run, or if its definition or a relation that it reads has changed since. The
 * policy is to take the first stale one that no other stale one feeds, directly or not, so that each runs once unless
 * it is on a cycle. There the order of the list decides. What a transducer writes takes the place of what it wrote
 * before, and one that is not ready writes nothing. None reads its own earlier output. */
#ifndef LAV_WRANGLE_NETWORK_H
#define LAV_WRANGLE_NETWORK_H

#include "datalog/archive.h"
#include "wrangle/trace.h"

typedef struct {
    LavArena *arena; /* that of the symbols */
    LavSymbols *symbols;
    LavTransducers transducers;
    LavKnowledge given;
    const LavSurroundings *around;
    LavTrace *trace;
} LavNetwork;

/* `*state` is what an earlier run left, or is empty. It is replaced only if a fixed point is reached. `*has_worked`
 * tells whether it differs. */
LavStatus lav_network_run(const LavNetwork *network, LavKnowledgeList *state, bool *has_worked, LavError **err);

/* All that is known in a state. */
LavKnowledge lav_network_knowledge(LavSymbols *symbols, LavKnowledgeList state);
/* Whether a transducer was ready when it was last asked. */
bool lav_network_was_ready(LavSymbols *symbols, LavKnowledgeList state, const char *name);

#endif
