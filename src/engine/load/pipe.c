#include "engine/load/pipe.h"

#include <errno.h>
#include <pthread.h>
#include <time.h>

#include "engine/format/batch.h"
#include "engine/load/inserter.h"

enum { BATCH_BYTES = 1 << 17, QUEUE_BYTES = 1 << 21, PATIENCE_NS = 100000000, SECOND_NS = 1000000000 };

/* Rows for one target. */
typedef struct Batch {
    struct Batch *next;
    size_t target;
    LavBatch rows;
} Batch;

struct LavPipe {
    const LavPipeJob *job;
    _Atomic uint64_t done;

    /* The inserting side's. */
    LavCache *cache;
    LavInserter **inserters;

    /* The producer's, until its thread is joined. */
    Batch **filling; /* for each target; may be NULL */
    bool out_of_memory;
    LavStatus status;
    LavError *error;

    pthread_mutex_t mutex; /* guards the rest */
    pthread_cond_t changed;
    Batch *first, **last, *spare;
    size_t queued_bytes;
    bool finished;
    LavStatus refusal; /* why the inserting side has stopped */
};

static void free_batches(Batch *batch) {
    for (Batch *next; batch; batch = next) {
        next = batch->next;
        lav_batch_free(&batch->rows);
        free(batch);
    }
}

/* `batch` may be NULL. */
static LavStatus insert(LavPipe *pipe, const Batch *batch, LavError **err) {
    uint64_t done = atomic_load_explicit(&pipe->done, memory_order_relaxed);
    lav_cache_progress(pipe->cache, pipe->job->task, done, pipe->job->total);
    LAV_TRY(lav_check_interrupt(lav_cache_monitor(pipe->cache), err));
    return batch ? lav_inserter_add(pipe->inserters[batch->target], batch->rows.values, batch->rows.count, err)
                 : LAV_OK;
}

/* The producer's side */

static Batch *new_batch(LavPipe *pipe, size_t target) {
    pthread_mutex_lock(&pipe->mutex);
    Batch *batch = pipe->spare;
    if (batch) pipe->spare = batch->next;
    pthread_mutex_unlock(&pipe->mutex);
    if (!batch) batch = lav_calloc(sizeof *batch);
    if (batch) *batch = (Batch){.target = target, .rows = batch->rows};
    return batch;
}

static LavStatus hand_over(LavPipe *pipe, size_t target) {
    Batch *batch = pipe->filling[target];
    if (!batch) return LAV_OK;
    pipe->filling[target] = NULL;
    if (pipe->job->stays_on_thread) {
        LavStatus st = insert(pipe, batch, &pipe->error);
        free_batches(batch);
        return st;
    }
    pthread_mutex_lock(&pipe->mutex);
    while (pipe->queued_bytes >= QUEUE_BYTES && pipe->refusal == LAV_OK)
        pthread_cond_wait(&pipe->changed, &pipe->mutex);
    *pipe->last = batch;
    pipe->last = &batch->next;
    pipe->queued_bytes += batch->rows.size;
    LavStatus st = pipe->refusal;
    pthread_mutex_unlock(&pipe->mutex);
    pthread_cond_signal(&pipe->changed);
    return st;
}

LavStatus lav_pipe_send(LavPipe *pipe, size_t target, const LavValue *row) {
    size_t width = pipe->job->targets[target].width;
    Batch *batch = pipe->filling[target];
    if (batch && lav_batch_add(&batch->rows, row, width)) return LAV_OK;
    LAV_TRY(hand_over(pipe, target));
    batch = pipe->filling[target] = new_batch(pipe, target);
    if (batch && lav_batch_restart(&batch->rows, BATCH_BYTES, row, width)) return LAV_OK;
    pipe->out_of_memory = true;
    return LAV_ERR_NOMEM;
}

void lav_pipe_progress(LavPipe *pipe, uint64_t done) {
    atomic_store_explicit(&pipe->done, done, memory_order_relaxed);
}

static void *produce(void *context) {
    LavPipe *pipe = context;
    pipe->status = pipe->job->produce(pipe->job->context, pipe, &pipe->error);
    for (size_t i = 0; i < pipe->job->target_count && pipe->status == LAV_OK; i++) pipe->status = hand_over(pipe, i);
    pthread_mutex_lock(&pipe->mutex);
    pipe->finished = true;
    pthread_mutex_unlock(&pipe->mutex);
    pthread_cond_signal(&pipe->changed);
    return NULL;
}

/* The inserting side */

static void wait_briefly(LavPipe *pipe) {
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_nsec += PATIENCE_NS;
    deadline.tv_sec += deadline.tv_nsec / SECOND_NS;
    deadline.tv_nsec %= SECOND_NS;
    pthread_cond_timedwait(&pipe->changed, &pipe->mutex, &deadline);
}

/* False at the end. `*batch` is NULL if none came soon enough. */
static bool take(LavPipe *pipe, Batch **batch) {
    pthread_mutex_lock(&pipe->mutex);
    if (!pipe->first && !pipe->finished) wait_briefly(pipe);
    *batch = pipe->first;
    if (*batch && !(pipe->first = (*batch)->next)) pipe->last = &pipe->first;
    bool more = *batch || !pipe->finished;
    pthread_mutex_unlock(&pipe->mutex);
    return more;
}

static void give_back(LavPipe *pipe, Batch *batch) {
    pthread_mutex_lock(&pipe->mutex);
    pipe->queued_bytes -= batch->rows.size;
    /* A producer that is woken only now and then does more in one go. */
    bool wake = pipe->queued_bytes <= QUEUE_BYTES / 2;
    if (batch->rows.size > BATCH_BYTES) lav_batch_free(&batch->rows);
    batch->next = pipe->spare;
    pipe->spare = batch;
    pthread_mutex_unlock(&pipe->mutex);
    if (wake) pthread_cond_signal(&pipe->changed);
}

static LavStatus insert_all(LavPipe *pipe, LavError **err) {
    LavStatus st = LAV_OK;
    for (Batch *batch; st == LAV_OK && take(pipe, &batch);) {
        st = insert(pipe, batch, err);
        if (batch) give_back(pipe, batch);
    }
    pthread_mutex_lock(&pipe->mutex);
    pipe->refusal = st;
    pthread_mutex_unlock(&pipe->mutex);
    pthread_cond_signal(&pipe->changed);
    return st;
}

static LavStatus run_on_two_threads(LavPipe *pipe, LavError **err) {
    pthread_t producer;
    if ((errno = pthread_create(&producer, NULL, produce, pipe))) return lav_fail_errno(err, "start a thread", NULL);
    LavStatus st = insert_all(pipe, err);
    pthread_join(producer, NULL);
    return st;
}

static LavStatus run_both_sides(LavPipe *pipe, LavError **err) {
    LavStatus st = LAV_OK;
    if (pipe->job->stays_on_thread) {
        produce(pipe);
    } else {
        st = run_on_two_threads(pipe, err);
    }
    lav_cache_progress(pipe->cache, NULL, 0, 0);
    if (st == LAV_OK && pipe->out_of_memory) st = lav_fail_nomem(err);
    if (st != LAV_OK) {
        lav_error_free(pipe->error);
        return st;
    }
    lav_error_append(err, pipe->error);
    return pipe->status;
}

static LavStatus run(LavArena *arena, LavCache *cache, const LavPipeJob *job, LavError **err) {
    LavInserter **inserters = LAV_NEW_ARRAY(arena, LavInserter *, job->target_count);
    LavPipe pipe = {.job = job,
                    .cache = cache,
                    .inserters = inserters,
                    .filling = LAV_NEW_ARRAY(arena, Batch *, job->target_count),
                    .mutex = PTHREAD_MUTEX_INITIALIZER,
                    .changed = PTHREAD_COND_INITIALIZER,
                    .last = &pipe.first};
    if (!inserters || !pipe.filling) return lav_fail_nomem(err);
    for (size_t i = 0; i < job->target_count; i++) {
        const LavPipeTarget *target = &job->targets[i];
        LAV_TRY(lav_inserter_new(arena, lav_cache_db(cache), target->table, target->width, &inserters[i], err));
    }
    LavStatus st = run_both_sides(&pipe, err);
    for (size_t i = 0; i < job->target_count; i++) free_batches(pipe.filling[i]);
    free_batches(pipe.first);
    free_batches(pipe.spare);
    pthread_cond_destroy(&pipe.changed);
    pthread_mutex_destroy(&pipe.mutex);
    return st;
}

LavStatus lav_pipe_run(LavCache *cache, const LavPipeJob *job, LavError **err) {
    LavArena *arena = lav_arena_new();
    LavStatus st = arena ? run(arena, cache, job, err) : lav_fail_nomem(err);
    lav_arena_free(arena);
    return st;
}
