/* What holds SQLite while it works on a query.
 *
 * It hears no interruption while it compiles a statement, and has no limit on the memory of one. But it allocates all
 * the time, and gives up cleanly when that fails. So the leash is its allocator, and there is none until a program has
 * let us take that over. */
#ifndef LAV_ENGINE_RUN_LEASH_H
#define LAV_ENGINE_RUN_LEASH_H

#include "base/monitor.h"

typedef struct {
    const LavMonitor *monitor;
    bool is_limited; /* by the user */
    int64_t most_bytes;
    int64_t bytes; /* that SQLite has allocated under it, and not freed */
    unsigned allocations;
    LavStatus refusal; /* why they fail from now on */
} LavLeash;

/* `limit` is in bytes, and zero for the default. */
LavLeash lav_leash(const LavMonitor *monitor, uint64_t limit);
/* False if SQLite is in use already. */
bool lav_leash_install(void);
/* Around a call of SQLite on this thread. NULL lets go. */
void lav_leash_hold(LavLeash *leash);
/* After such a call has failed: fails if the leash was the cause. */
LavStatus lav_leash_fault(const LavLeash *leash, LavError **err);

#endif
