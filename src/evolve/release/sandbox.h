/* A cache of its own for trying a release, so that a refusal leaves no trace and the workspace's snapshots keep the
 * last good rows. What those hold of a document is copied, and not read again. */
#ifndef LAV_EVOLVE_RELEASE_SANDBOX_H
#define LAV_EVOLVE_RELEASE_SANDBOX_H

#include "engine/load/assign.h"
#include "engine/load/join.h"

typedef struct {
    LavArena *arena;
    LavCache *cache;
    LavLedger *ledger;
    LavCache *lender; /* the workspace's, which is only read; these two are NULL if it has no snapshots */
    LavLedger *lent;
} LavSandbox;

/* It ends with the arena. */
LavStatus lav_sandbox_open(LavArena *arena, const char *root, const LavMonitor *monitor, LavSandbox *out,
                           LavError **err);

/* As lav_assign(), whose result is of use after a drift too. */
LavStatus lav_sandbox_assign(LavSandbox *sandbox, LavAssignJob job, LavAssignment *out, LavError **err);

/* Makes the wrapper's snapshot hold just these documents. One that is in either cache need not exist any more. */
LavStatus lav_sandbox_hold(LavSandbox *sandbox, const LavWrapper *wrapper, LavDocuments documents, LavSnapshot *out,
                           LavError **err);
/* The same for a derived wrapper. */
LavStatus lav_sandbox_join(LavSandbox *sandbox, const LavWrapper *wrapper, LavJoinInputs inputs, LavSnapshot *out,
                           LavError **err);

/* `before`, the name of its snapshot, and `after`. NULL if there is no memory. */
const char *lav_sql_about(LavArena *arena, const char *before, const LavWrapper *wrapper, const char *after);

#endif
