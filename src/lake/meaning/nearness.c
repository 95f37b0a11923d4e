#include "lake/meaning/nearness.h"

#include <inttypes.h>
#include <math.h>

#include "base/heap.h"
#include "base/parallel.h"
#include "lake/build/grouping.h"
#include "lake/meaning/vectors.h"
#include "sketch/hnsw.h"
#include "sketch/vector.h"

enum { BATCH = 1 << 10 };

/* Values with one vector are one node: many equal nodes would link only to each other. */
typedef struct {
    LavLikenessTask task;
    LavHnsw graph;
    LAV_VEC(uint32_t) starts, values; /* of each node */
} Index;

/* The index */

typedef struct {
    Index *index;
    LavEmbedder *embedders[LAV_MOST_THREADS];
    uint64_t *hashes; /* of the vectors; each batch's values that have one come first in its part of these two */
    uint32_t *values;
    LavHashRun *batches;
} Drafting;

static const float *vector_of(const Drafting *d, unsigned worker, uint32_t value) {
    return lav_embed(d->embedders[worker], lav_shard_text(&d->index->task.shard->data, value));
}

static bool hash_vectors(void *context, unsigned worker, size_t first, size_t end) {
    const Drafting *d = context;
    size_t next = first, bytes = d->index->graph.width * sizeof(float);
    for (uint32_t value = (uint32_t)first; value < end; value++) {
        const float *vector = vector_of(d, worker, value);
        if (!vector) continue;
        d->hashes[next] = lav_hash(0, (LavStr){(const char *)vector, bytes});
        d->values[next++] = value;
    }
    d->batches[first / BATCH] = (LavHashRun){d->hashes + first, d->values + first, next - first};
    return !lav_arena_failed(d->embedders[worker]->arena);
}

static bool copy_vectors(void *context, unsigned worker, size_t first, size_t end) {
    const Drafting *d = context;
    const Index *index = d->index;
    for (size_t node = first, width = index->graph.width; node < end; node++) {
        const float *vector = vector_of(d, worker, index->values.items[index->starts.items[node]]);
        if (vector) memcpy(index->graph.vectors.items + node * width, vector, width * sizeof *vector);
    }
    return !lav_arena_failed(d->embedders[worker]->arena);
}

static LavStatus make_nodes(LavArena *arena, Index *index, LavError **err) {
    size_t count = index->task.shard->data.value_hashes.hashes.count, batches = (count + BATCH - 1) / BATCH;
    Drafting d = {index, .hashes = LAV_LARGE_ARRAY(arena, uint64_t, count),
                  .values = LAV_LARGE_ARRAY(arena, uint32_t, count),
                  .batches = LAV_NEW_ARRAY(arena, LavHashRun, batches)};
    LavLoop loop = {hash_vectors,     &d, count, BATCH, lav_processor_count(), index->task.lake->monitor,
                    "finding vectors"};
    for (unsigned i = 0; i < loop.threads; i++) {
        LavArena *own = lav_inner_arena(arena);
        if (!own || !(d.embedders[i] = lav_embedder_new(own, index->task.vectors)) || lav_arena_failed(own))
            return lav_fail_nomem(err);
    }
    LAV_TRY(lav_arena_status(arena, err));
    index->graph.width = (uint32_t)lav_vector_width(index->task.vectors->dimensions);
    LAV_TRY(lav_parallel(&loop, err));
    LavGrouping nodes;
    LAV_TRY(lav_group_hashes(arena, d.batches, batches, loop.monitor, &nodes, err));
    index->starts.items = nodes.starts;
    index->starts.count = nodes.count + 1;
    for (uint32_t i = 0; i < nodes.starts[nodes.count]; i++) LAV_PUSH(arena, &index->values, nodes.members[i].item);
    index->graph.vectors.count = (size_t)nodes.count * index->graph.width;
    index->graph.vectors.items = LAV_LARGE_ARRAY(arena, float, index->graph.vectors.count);
    LAV_TRY(lav_arena_status(arena, err));
    loop.run = copy_vectors;
    loop.count = index->graph.count = nodes.count;
    return lav_parallel(&loop, err);
}

static LavStatus make_index(LavArena *arena, void *data, LavError **err) {
    Index *index = data;
    LAV_TRY(make_nodes(arena, index, err));
    LAV_TRY(lav_word_vectors_check(index->task.vectors, err));
    return index->task.is_exhaustive ? LAV_OK : lav_hnsw_link(arena, &index->graph, index->task.lake->monitor, err);
}

static LavStatus open_index(LavArena *arena, const LavLikenessTask *task, const void **out, LavError **err) {
    static const LavSection sections[] = {
        LAV_LIST_SECTION(Index, graph.vectors), LAV_PLAIN_SECTION(Index, graph.width),
        LAV_PLAIN_SECTION(Index, graph.count),  LAV_LIST_SECTION(Index, graph.links),
        LAV_LIST_SECTION(Index, graph.starts),  LAV_LIST_SECTION(Index, starts),
        LAV_LIST_SECTION(Index, values),
    };
    Index *index = lav_memdup(arena, &(Index){.task = *task}, sizeof *index);
    if (!(*out = index)) return lav_fail_nomem(err);
    const char *kind =
        LAV_PHRASE(arena, "%s-%016" PRIx64, task->is_exhaustive ? "vectors" : "graph", task->vectors->name);
    LavSectionFile file = {lav_shard_path(arena, task->lake->place.home, task->shard->id, kind), sections,
                           LAV_COUNT(sections), lav_hash_number(task->shard->id, task->vectors->stamp)};
    LAV_TRY(lav_arena_status(arena, err));
    return lav_lake_derive(arena, task->lake, file, index, make_index, err);
}

/* Searching */

typedef struct {
    const Index *index;
    LavEmbedder *embedder;
    LavHnswSearch search;
    LavLikeValues found;
} Search;

static void *begin_search(LavArena *arena, const void *opened) {
    const Index *index = opened;
    Search s = {index, lav_embedder_new(arena, index->task.vectors),
                .search = {.arena = arena, .graph = &index->graph}};
    return lav_memdup(arena, &s, sizeof s);
}

static void add_node(Search *s, uint32_t node, double cosine) {
    for (uint32_t i = s->index->starts.items[node]; i < s->index->starts.items[node + 1]; i++)
        LAV_PUSH(s->search.arena, &s->found, (LavLikeValue){s->index->values.items[i], fmin(1, cosine)});
}

static LavLikeValues find_near(void *search, LavStr text) {
    Search *s = search;
    const float *vector = lav_embed(s->embedder, text);
    float least = (float)(s->index->task.threshold * (1 - 1e-6)); /* so that a vector passes 1 with itself */
    s->found.count = 0;
    if (!vector) return s->found;
    LavNeighbours near = (s->index->task.is_exhaustive ? lav_hnsw_scan : lav_hnsw_within)(&s->search, vector, least);
    LAV_EACH (neighbour, near) add_node(s, neighbour.node, neighbour.cosine);
    return s->found;
}

const LavLikeness lav_likeness_of_vectors = {open_index, begin_search, find_near};
