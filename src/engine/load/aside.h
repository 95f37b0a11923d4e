/* Setting aside the rows that a snapshot has of documents which can no longer give them: see kept.h. */
#ifndef LAV_ENGINE_LOAD_ASIDE_H
#define LAV_ENGINE_LOAD_ASIDE_H

#include "engine/load/assign.h"

typedef enum {
    LAV_ASIDE_TAKEN, /* the document went to another release, or is now as a failed download leaves it */
    LAV_ASIDE_UNREAD /* the file is not read now, whether for that or for being drifted, broken or gone */
} LavAsideCause;

/* For each asked wrapper. The job must have the ledger of `cache`. Rows that are there already are not written again.
 */
LavStatus lav_set_aside(LavCache *cache, const LavAssignJob *job, const LavAssignment *assignment, LavAsideCause cause,
                        LavError **err);

/* The same for some of one account's shares, which may be none. */
typedef LAV_VEC(LavShare) LavShares;
LavStatus lav_shares_set_aside(LavArena *arena, LavCache *cache, const char *root, const LavWrapper *wrapper,
                               const LavAccount *account, LavShares shares, LavError **err);

#endif
