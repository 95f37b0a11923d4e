/* One loop on several threads. */
#ifndef LAV_BASE_PARALLEL_H
#define LAV_BASE_PARALLEL_H

#include "base/monitor.h"

enum { LAV_MOST_THREADS = 64 };

/* Those that this process may run on, from 1 to LAV_MOST_THREADS. */
unsigned lav_processor_count(void);

typedef struct {
    /* Does the items from `first` to before `end`, on the thread numbered `worker`. False if there is no memory. */
    bool (*run)(void *context, unsigned worker, size_t first, size_t end);
    void *context;
    size_t count;
    size_t batch;              /* how many items a thread takes at a time; 0 is 1 */
    unsigned threads;          /* at most, with the caller's, which is worker 0; 0 is lav_processor_count() */
    const LavMonitor *monitor; /* asked between batches */
    const char *task;          /* for its progress; may be NULL */
} LavLoop;

/* A batch begins at a multiple of `batch`, however many threads there are. */
LavStatus lav_parallel(const LavLoop *loop, LavError **err);

#endif
