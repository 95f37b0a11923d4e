#include "base/parallel.h"

#include <sched.h>

#include "base/thread.h"

unsigned lav_processor_count(void) {
    cpu_set_t allowed;
    int count = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
    return count < 1 ? 1 : count > LAV_MOST_THREADS ? LAV_MOST_THREADS : (unsigned)count;
}

typedef struct {
    const LavLoop *loop;
    size_t batch;
    atomic_size_t next;
    atomic_bool failed;
} Shared;

typedef struct {
    Shared *shared;
    unsigned number;
    pthread_t thread;
} Worker;

static void *work(void *argument) {
    const Worker *worker = argument;
    Shared *shared = worker->shared;
    const LavLoop *loop = shared->loop;
    while (!shared->failed && !lav_interrupted(loop->monitor)) {
        size_t first = atomic_fetch_add(&shared->next, shared->batch);
        if (first >= loop->count) break;
        if (worker->number == 0 && loop->task) lav_progress(loop->monitor, loop->task, first, loop->count);
        size_t end = loop->count - first > shared->batch ? first + shared->batch : loop->count;
        if (!loop->run(loop->context, worker->number, first, end)) shared->failed = true;
    }
    return NULL;
}

LavStatus lav_parallel(const LavLoop *loop, LavError **err) {
    Shared shared = {.loop = loop, .batch = loop->batch ? loop->batch : 1};
    Worker workers[LAV_MOST_THREADS] = {{.shared = &shared}};
    unsigned wanted = loop->threads ? loop->threads : lav_processor_count(), started = 1;
    for (; started < wanted && started < LAV_MOST_THREADS && started * shared.batch < loop->count; started++) {
        workers[started] = (Worker){.shared = &shared, .number = started};
        if (lav_thread_start(&workers[started].thread, work, &workers[started], NULL) != LAV_OK) break;
    }
    work(&workers[0]);
    while (--started) pthread_join(workers[started].thread, NULL);
    return shared.failed ? lav_fail_nomem(err) : lav_check_interrupt(loop->monitor, err);
}
