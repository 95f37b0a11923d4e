/* Fills tables using two cores: a thread makes rows while the caller's inserts them. Memory is bounded. */
#ifndef LAV_ENGINE_LOAD_PIPE_H
#define LAV_ENGINE_LOAD_PIPE_H

#include "engine/load/cache.h"

typedef struct LavPipe LavPipe;

typedef struct {
    const char *table; /* unquoted; it exists */
    size_t width;      /* all its columns */
} LavPipeTarget;

typedef struct {
    const LavPipeTarget *targets; /* the first takes the bulk of the rows */
    size_t target_count;
    const char *task; /* for progress */
    uint64_t total;
    /* Runs on the other thread, so it must not touch the cache's connection, warn or report progress. */
    LavStatus (*produce)(void *context, LavPipe *pipe, LavError **err);
    void *context;
    bool stays_on_thread; /* then `produce` runs on the caller's after all, and may read what is not committed */
} LavPipeJob;

/* Returns when the rows are inserted, in order, or either side has failed. */
LavStatus lav_pipe_run(LavCache *cache, const LavPipeJob *job, LavError **err);

/* For `produce`, which on a failure returns that status at once: lav_pipe_run() has the error. The row is copied. */
LavStatus lav_pipe_send(LavPipe *pipe, size_t target, const LavValue *row);
/* How much of the job's total is done. */
void lav_pipe_progress(LavPipe *pipe, uint64_t done);

#endif
