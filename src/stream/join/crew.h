/* Who applies a router's batches: threads of this process, or workers behind a broker. It is freed with its arena. */
#ifndef LAV_STREAM_JOIN_CREW_H
#define LAV_STREAM_JOIN_CREW_H

#include "stream/join/pairs.h"

typedef struct LavJoinCrew {
    /* Takes a batch for each partition, and leaves empty ones. It waits while the partitions are far behind. */
    LavStatus (*send)(struct LavJoinCrew *crew, LavBuf *batches, LavError **err);
    /* For a pause in the input: writes the pairs of the batches so far. NULL if they don't come back to this process.
     */
    LavStatus (*drain)(struct LavJoinCrew *crew, LavError **err);
    /* For a checkpoint: afterwards none of those pairs can be lost with this process. */
    LavStatus (*vouch)(struct LavJoinCrew *crew, LavError **err);
    /* The work of each cell in that round, once every partition has reported it; until then NULL. */
    LavStatus (*gather)(struct LavJoinCrew *crew, uint32_t round, const uint64_t **work, LavError **err);
    /* For a crew that keeps a log of the batches, and otherwise NULL. The first empties the partitions, so that the log
     * before it can go. The second waits until all of it has been applied. */
    LavStatus (*restart)(struct LavJoinCrew *crew, LavError **err);
    LavStatus (*finish)(struct LavJoinCrew *crew, LavError **err);

    unsigned partitions;
    size_t batch_records, batch_bytes; /* with which a batch is full */
    size_t largest_record;             /* in bytes */
    uint64_t pair_count;               /* of those that this process has written */
} LavJoinCrew;

/* With one thread, that is the caller's. */
LavStatus lav_thread_crew_new(LavArena *arena, const LavJoinRule *rule, const LavPairWriter *writer, unsigned threads,
                              unsigned partitions, LavJoinCrew **out, LavError **err);
/* `job` and the output are nats:// locations. The writer's outlet is not used. */
LavStatus lav_broker_crew_new(LavArena *arena, const LavJoinRule *rule, const LavPairWriter *writer, const char *job,
                              const LavStreamOptions *opts, unsigned partitions, const LavMonitor *monitor,
                              LavJoinCrew **out, LavError **err);

#endif
