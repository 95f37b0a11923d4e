#include <math.h>

#include "base/heap.h"
#include "base/parallel.h"
#include "lake/find/semantic.h"

enum { BATCH = 16, MOST_PAIRS = 1 << 25 };

typedef struct {
    LavArena *arena;
    void *search;
} Worker;

typedef struct {
    const LavSemanticQuery *query;
    const LavShard *shard;
    Worker workers[LAV_MOST_THREADS];
    LavEdges *batches;
    atomic_size_t count;
} Pairing;

static void pair_value(Pairing *p, Worker worker, uint32_t left, LavEdges *edges) {
    const LavContentsColumn *column = p->query->column;
    uint32_t equal = lav_directory_find(&p->shard->value_hashes, column->hashes[left]);
    LavLikeValues alike =
        p->query->likeness->find(worker.search, lav_contents_text(p->query->contents, column->texts[left]));
    if (equal != LAV_ABSENT) LAV_PUSH(worker.arena, edges, (LavEdge){left, equal, LAV_FULL_WEIGHT});
    LAV_EACH (other, alike) {
        uint32_t weight = (uint32_t)lround(other.similarity * LAV_FULL_WEIGHT);
        if (other.value != equal && weight) LAV_PUSH(worker.arena, edges, (LavEdge){left, other.value, weight});
    }
    p->count += alike.count;
}

static bool pair_values(void *context, unsigned number, size_t first, size_t end) {
    Pairing *p = context;
    for (size_t left = first; left < end && p->count <= MOST_PAIRS; left++)
        pair_value(p, p->workers[number], (uint32_t)left, &p->batches[first / BATCH]);
    return !lav_arena_failed(p->workers[number].arena);
}

static LavStatus pair_all(LavArena *scratch, Pairing *p, const LavLikenessTask *task, LavError **err) {
    const void *index;
    LavLoop loop = {pair_values,         p,          p->query->column->count, BATCH, lav_processor_count(),
                    task->lake->monitor, "comparing"};
    LAV_TRY(p->query->likeness->open(scratch, task, &index, err));
    for (Worker *worker = p->workers; worker < p->workers + loop.threads; worker++) {
        if (!(worker->arena = lav_inner_arena(scratch))) return lav_fail_nomem(err);
        worker->search = p->query->likeness->begin(worker->arena, index);
        LAV_TRY(lav_arena_status(worker->arena, err));
    }
    LAV_TRY(lav_parallel(&loop, err));
    if (p->count <= MOST_PAIRS) return LAV_OK;
    return lav_fail(err, LAV_ERR_UNSUPPORTED, LAV_NOWHERE, "Raise --threshold, or search with fewer rows.",
                    "over %d pairs of values are similar enough", MOST_PAIRS);
}

LavStatus lav_similar_values(LavArena *arena, const LavSemanticQuery *query, const LavLakeShard *shard, LavEdges *out,
                             LavError **err) {
    size_t batches = query->column->count / BATCH + 1, count = 0;
    LavArena *scratch = lav_inner_arena(arena);
    Pairing p = {query, &shard->data, .batches = LAV_NEW_ARRAY(arena, LavEdges, batches)};
    LavLikenessTask task = query->task;
    task.shard = shard;
    LAV_TRY(lav_arena_status(arena, err));
    LAV_TRY(pair_all(scratch, &p, &task, err));
    for (size_t i = 0; i < batches; i++) count += p.batches[i].count;
    *out = (LavEdges){.items = LAV_LARGE_ARRAY(arena, LavEdge, count)};
    for (size_t i = 0; out->items && i < batches; i++)
        LAV_EACH (edge, p.batches[i]) out->items[out->count++] = edge;
    lav_arena_reset(scratch);
    return lav_arena_status(arena, err);
}
