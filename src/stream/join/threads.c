/* Partitions on threads. A shift is one batch for each. A few are under way at once, and their pairs are written in
 * order by the router's thread, so the rows are the same however many threads there are. */
#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "base/clock.h"
#include "base/heap.h"
#include "base/thread.h"
#include "stream/join/crew.h"
#include "stream/join/partition.h"

enum {
    SHIFTS = 4,
    FIRST_BATCH = 16,
    TEXT_BATCH = 256,
    TEXT_BATCH_BYTES = 120 << 10,
    VECTOR_BATCH = 1024, /* so that several records visit a cell together */
    VECTOR_BATCH_BYTES = 1500 << 10,
    MANY_PAIRS = 1 << 16 /* for one shift; then the batches shrink, to bound the memory */
};

typedef struct {
    LavBuf batches[LAV_MOST_PARTITIONS];
    LavHarvest harvests[LAV_MOST_PARTITIONS];
    unsigned unfinished; /* threads */
    LavError *fault;
} Shift;

typedef struct Threads Threads;

typedef struct {
    Threads *all;
    unsigned number;
    pthread_t thread;
} Hand;

struct Threads {
    LavJoinCrew crew; /* first, so that a pointer to it is one to the whole */
    const LavPairWriter *writer;
    size_t largest_batch;
    LavPartition *partitions;
    Hand hands[LAV_MOST_PARTITIONS];
    unsigned hand_count, running;

    pthread_mutex_t lock; /* of `sent`, `is_over` and each shift's `unfinished` and `fault` */
    pthread_cond_t has_work, has_finished;
    Shift shifts[SHIFTS];
    uint64_t sent, collected;
    bool is_over;

    LAV_VEC(LavJoinPair) pairs; /* on the heap */
    uint32_t round;
    uint64_t work[LAV_MOST_CELLS];
    uint32_t trimmed_round;
    int64_t trimmed_at;
};

static LavStatus do_share(Threads *all, unsigned hand, Shift *shift, LavError **err) {
    for (unsigned i = hand; i < all->crew.partitions; i += all->hand_count) {
        LavStr batch = {shift->batches[i].data, shift->batches[i].length};
        LAV_TRY(lav_partition_apply(&all->partitions[i], batch, false, &shift->harvests[i], err));
    }
    return LAV_OK;
}

static void *work(void *argument) {
    const Hand *hand = argument;
    Threads *all = hand->all;
    bool has_failed = false;
    pthread_mutex_lock(&all->lock);
    for (uint64_t done = 0;; done++) {
        while (done == all->sent && !all->is_over) pthread_cond_wait(&all->has_work, &all->lock);
        if (all->is_over) break;
        Shift *shift = &all->shifts[done % SHIFTS];
        LavError *fault = NULL;
        pthread_mutex_unlock(&all->lock);
        has_failed = has_failed || do_share(all, hand->number, shift, &fault) != LAV_OK;
        pthread_mutex_lock(&all->lock);
        if (fault) lav_error_append(&shift->fault, fault);
        if (!--shift->unfinished) pthread_cond_signal(&all->has_finished);
    }
    pthread_mutex_unlock(&all->lock);
    return NULL;
}

static LavStatus reap(Threads *all, Shift *shift, LavError **err) {
    if (shift->fault) return lav_error_hand_over(err, &shift->fault);
    all->pairs.count = 0;
    for (const LavHarvest *harvest = shift->harvests; harvest < shift->harvests + all->crew.partitions; harvest++) {
        LAV_EACH (pair, harvest->pairs.list)
            if (!LAV_HEAP_PUSH(&all->pairs, pair)) return lav_fail_nomem(err);
        if (!harvest->round) continue;
        if (harvest->round != all->round) memset(all->work, 0, sizeof all->work);
        all->round = harvest->round;
        LAV_EACH (steps, harvest->work) all->work[steps_index] += steps;
    }
    size_t *batch = &all->crew.batch_records;
    if (all->pairs.count > MANY_PAIRS && *batch > 1) *batch /= 2;
    if (all->pairs.count < MANY_PAIRS / 4 && *batch < all->largest_batch) *batch *= 2;
    all->crew.pair_count += all->pairs.count;
    LAV_TRY(lav_pairs_write(all->writer, all->pairs.items, all->pairs.count, err));
    return lav_outlet_flush(all->writer->outlet, err);
}

/* Writes the pairs of the shifts that are finished, and waits until at most `most` are under way. */
static LavStatus collect(Threads *all, unsigned most, LavError **err) {
    while (all->collected < all->sent) {
        Shift *shift = &all->shifts[all->collected % SHIFTS];
        pthread_mutex_lock(&all->lock);
        while (shift->unfinished && all->sent - all->collected > most)
            pthread_cond_wait(&all->has_finished, &all->lock);
        bool is_finished = !shift->unfinished;
        pthread_mutex_unlock(&all->lock);
        if (!is_finished) break;
        all->collected++;
        LAV_TRY(reap(all, shift, err));
    }
    return LAV_OK;
}

static LavStatus send_shift(LavJoinCrew *crew, LavBuf *batches, LavError **err) {
    Threads *all = (Threads *)crew;
    Shift *shift = &all->shifts[all->sent % SHIFTS];
    for (unsigned i = 0; i < crew->partitions; i++) {
        LavBuf spent = shift->batches[i];
        shift->batches[i] = batches[i];
        batches[i] = spent;
        batches[i].length = 0;
    }
    if (!all->running) LAV_TRY(do_share(all, 0, shift, err));
    pthread_mutex_lock(&all->lock);
    shift->unfinished = all->running;
    all->sent++;
    pthread_mutex_unlock(&all->lock);
    pthread_cond_broadcast(&all->has_work);
    return collect(all, SHIFTS - 1, err);
}

static LavStatus drain(LavJoinCrew *crew, LavError **err) {
    return collect((Threads *)crew, 0, err);
}

/* Each thread has a heap of its own, which would stay as large as its partitions have ever been. */
static void give_back_memory(Threads *all) {
    enum { FEWEST_ROUNDS = 16, SHORTEST_PAUSE = LAV_SECOND / 4 };
    if (all->round - all->trimmed_round < FEWEST_ROUNDS || lav_now() - all->trimmed_at < SHORTEST_PAUSE) return;
#ifdef __GLIBC__
    malloc_trim(0);
#endif
    all->trimmed_round = all->round;
    all->trimmed_at = lav_now();
}

/* It waits, so that the layout follows the latest work, and is the same in each run. */
static LavStatus gather(LavJoinCrew *crew, uint32_t round, const uint64_t **work_out, LavError **err) {
    Threads *all = (Threads *)crew;
    LAV_TRY(drain(crew, err));
    if (all->running) give_back_memory(all);
    *work_out = all->round == round ? all->work : NULL;
    return LAV_OK;
}

static void dismiss(void *object) {
    Threads *all = object;
    pthread_mutex_lock(&all->lock);
    all->is_over = true;
    pthread_mutex_unlock(&all->lock);
    pthread_cond_broadcast(&all->has_work);
    for (unsigned i = 0; i < all->running; i++) pthread_join(all->hands[i].thread, NULL);
    for (unsigned i = 0; i < all->crew.partitions; i++) lav_partition_clear(&all->partitions[i]);
    for (Shift *shift = all->shifts; shift < all->shifts + SHIFTS; shift++) {
        lav_error_free(shift->fault);
        for (unsigned i = 0; i < all->crew.partitions; i++) {
            lav_buf_free(&shift->batches[i]);
            lav_harvest_free(&shift->harvests[i]);
        }
    }
    free(all->pairs.items);
    pthread_cond_destroy(&all->has_finished);
    pthread_cond_destroy(&all->has_work);
    pthread_mutex_destroy(&all->lock);
}

LavStatus lav_thread_crew_new(LavArena *arena, const LavJoinRule *rule, const LavPairWriter *writer, unsigned threads,
                              unsigned partitions, LavJoinCrew **out, LavError **err) {
    bool has_vectors = lav_rule_has_vectors(rule);
    Threads *all = LAV_NEW(arena, Threads);
    LavPartition *each = LAV_NEW_ARRAY(arena, LavPartition, partitions);
    if (!all || !each) return lav_fail_nomem(err);
    for (unsigned i = 0; i < partitions; i++) each[i].rule = rule;
    *all = (Threads){.crew = {.send = send_shift,
                              .drain = drain,
                              .vouch = drain,
                              .gather = gather,
                              .partitions = partitions,
                              .batch_records = FIRST_BATCH,
                              .batch_bytes = has_vectors ? VECTOR_BATCH_BYTES : TEXT_BATCH_BYTES,
                              .largest_record = SIZE_MAX},
                     .writer = writer,
                     .largest_batch = has_vectors ? VECTOR_BATCH : TEXT_BATCH,
                     .partitions = each,
                     .hand_count = threads < partitions ? threads : partitions,
                     .lock = PTHREAD_MUTEX_INITIALIZER,
                     .has_work = PTHREAD_COND_INITIALIZER,
                     .has_finished = PTHREAD_COND_INITIALIZER};
    *out = &all->crew;
    if (!lav_arena_own(arena, all, dismiss)) return lav_fail_nomem(err);
    for (; threads > 1 && all->running < all->hand_count; all->running++) {
        Hand *hand = &all->hands[all->running];
        *hand = (Hand){.all = all, .number = all->running};
        LAV_TRY(lav_thread_start(&hand->thread, work, hand, err));
    }
    return LAV_OK;
}
