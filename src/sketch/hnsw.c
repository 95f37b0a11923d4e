#include "sketch/hnsw.h"

#include "base/heap.h"
#include "base/parallel.h"
#include "sketch/mix.h"
#include "sketch/vector.h"

enum {
    ENTRANCE = 0,                     /* the node that is on every level */
    FIRST_LINKS = LAV_HNSW_LINKS / 2, /* of a new node; those that come later may add as many */
    LEVEL_BITS = 4,
    MOST_LEVELS = 8,
    LINKING_BREADTH = 128,
    SEARCH_BREADTH = 128,
    BATCH_SHARE = 32, /* nodes that are added together don't see each other, so they must be few among all */
    LARGEST_BATCH = 1024
};

static uint32_t levels_of(const LavHnsw *graph, uint32_t node) {
    return graph->starts.items[node + 1] - graph->starts.items[node];
}

static LavHnswLinks *links_of(const LavHnsw *graph, uint32_t node, uint32_t level) {
    return &graph->links.items[graph->starts.items[node] + level];
}

static LavNeighbour measure(const LavHnsw *graph, const float *vector, uint32_t node) {
    return (LavNeighbour){.cosine = lav_dot(vector, lav_hnsw_vector(graph, node), graph->width), .node = node};
}

/* Searching */

/* Keeps the `most` nearest in order. Gives its place, or `most`. */
static size_t insert(LavNeighbours *nearest, size_t most, LavNeighbour neighbour) {
    if (nearest->count == most && neighbour.cosine <= nearest->items[most - 1].cosine) return most;
    size_t at = nearest->count < most ? nearest->count++ : most - 1;
    for (; at && nearest->items[at - 1].cosine < neighbour.cosine; at--) nearest->items[at] = nearest->items[at - 1];
    nearest->items[at] = neighbour;
    return at;
}

static bool begin(LavHnswSearch *search, const float *vector, size_t breadth) {
    const LavHnsw *graph = search->graph;
    LavNeighbours *beam = &search->beam;
    if (!search->visits) search->visits = LAV_LARGE_ARRAY(search->arena, uint32_t, graph->count);
    if (beam->capacity < breadth)
        *beam = (LavNeighbours){LAV_NEW_ARRAY(search->arena, LavNeighbour, breadth), .capacity = breadth};
    beam->count = 0;
    if (!graph->count || lav_arena_failed(search->arena)) return false;
    beam->items[beam->count++] = measure(graph, vector, ENTRANCE);
    return true;
}

/* Follows the links of the beam's nodes on one level, the nearest node's first, until none leads nearer. */
static void explore(LavHnswSearch *search, const float *vector, uint32_t level, size_t breadth) {
    const LavHnsw *graph = search->graph;
    LavNeighbours *beam = &search->beam;
    uint32_t round = ++search->round;
    for (size_t i = 0; i < beam->count; i++) {
        beam->items[i].is_explored = false;
        search->visits[beam->items[i].node] = round;
    }
    for (size_t next = 0; next < beam->count;) {
        LavNeighbour *from = &beam->items[next++];
        if (from->is_explored) continue;
        from->is_explored = true;
        const LavHnswLinks *links = links_of(graph, from->node, level);
        uint32_t fresh[LAV_HNSW_LINKS], count = 0;
        for (uint32_t i = 0; i < links->count; i++) {
            if (search->visits[links->nodes[i]] == round) continue;
            search->visits[fresh[count++] = links->nodes[i]] = round;
            __builtin_prefetch(lav_hnsw_vector(graph, links->nodes[i]));
        }
        for (uint32_t i = 0; i < count; i++) {
            size_t place = insert(beam, breadth, measure(graph, vector, fresh[i]));
            if (place < next) next = place;
        }
    }
}

static LavNeighbours search_with(LavHnswSearch *search, const float *vector, size_t breadth) {
    if (!begin(search, vector, breadth)) return (LavNeighbours){0};
    for (uint32_t level = levels_of(search->graph, ENTRANCE); level--;)
        explore(search, vector, level, level ? 1 : breadth);
    return search->beam;
}

LavNeighbours lav_hnsw_nearest(LavHnswSearch *search, const float *vector, size_t most) {
    LavNeighbours found = search_with(search, vector, 2 * most > SEARCH_BREADTH ? 2 * most : SEARCH_BREADTH);
    if (found.count > most) found.count = most;
    return found;
}

LavNeighbours lav_hnsw_scan(LavHnswSearch *search, const float *vector, float least_cosine) {
    search->beam.count = 0;
    for (uint32_t node = 0; node < search->graph->count; node++) {
        LavNeighbour neighbour = measure(search->graph, vector, node);
        if (neighbour.cosine >= least_cosine) LAV_PUSH(search->arena, &search->beam, neighbour);
    }
    return search->beam;
}

/* The beam is broadened until half of it lies outside, since only its nearer part can be trusted. */
LavNeighbours lav_hnsw_within(LavHnswSearch *search, const float *vector, float least_cosine) {
    for (size_t breadth = SEARCH_BREADTH;;) {
        LavNeighbours found = search_with(search, vector, breadth);
        while (found.count && found.items[found.count - 1].cosine < least_cosine) found.count--;
        if (2 * found.count <= breadth) return found;
        breadth *= found.count == breadth ? 4 : 2;
        if (breadth > search->graph->count / LAV_HNSW_LINKS) return lav_hnsw_scan(search, vector, least_cosine);
    }
}

/* Linking */

/* A candidate that is nearer to a chosen one than to the node is reached through that. */
static void choose_links(const LavHnsw *graph, LavNeighbours nearest, uint32_t most, LavHnswLinks *out) {
    out->count = 0;
    for (size_t i = 0; i < nearest.count && out->count < most; i++) {
        const float *vector = lav_hnsw_vector(graph, nearest.items[i].node);
        uint32_t passed = 0;
        while (passed < out->count && measure(graph, vector, out->nodes[passed]).cosine <= nearest.items[i].cosine)
            passed++;
        if (passed == out->count) out->nodes[out->count++] = nearest.items[i].node;
    }
}

static void link_back(const LavHnsw *graph, uint32_t from, uint32_t level, uint32_t to) {
    LavHnswLinks *links = links_of(graph, from, level);
    if (links->count < LAV_HNSW_LINKS) {
        links->nodes[links->count++] = to;
        return;
    }
    LavNeighbour room[LAV_HNSW_LINKS + 1];
    LavNeighbours nearest = {.items = room};
    for (uint32_t i = 0; i <= LAV_HNSW_LINKS; i++)
        insert(&nearest, LAV_COUNT(room),
               measure(graph, lav_hnsw_vector(graph, from), i < LAV_HNSW_LINKS ? links->nodes[i] : to));
    choose_links(graph, nearest, LAV_HNSW_LINKS, links);
}

typedef struct {
    const LavHnsw *graph;
    uint32_t first, end; /* the nodes that are being added */
    unsigned threads;
    LavHnswSearch searches[LAV_MOST_THREADS];
} Batch;

/* No link leads to the batch's nodes yet, so each may write its own while others search. */
static bool link_out(void *context, unsigned worker, size_t first, size_t end) {
    Batch *batch = context;
    const LavHnsw *graph = batch->graph;
    LavHnswSearch *search = &batch->searches[worker];
    for (uint32_t node = batch->first + (uint32_t)first; node < batch->first + end; node++) {
        const float *vector = lav_hnsw_vector(graph, node);
        if (!begin(search, vector, LINKING_BREADTH)) return false;
        for (uint32_t level = levels_of(graph, ENTRANCE); level--;) {
            bool is_on_it = level < levels_of(graph, node);
            explore(search, vector, level, is_on_it ? LINKING_BREADTH : 1);
            if (is_on_it) choose_links(graph, search->beam, FIRST_LINKS, links_of(graph, node, level));
        }
    }
    return true;
}

/* Each thread has its share of the older nodes. */
static bool link_in(void *context, unsigned worker, size_t share, size_t end) {
    (void)worker, (void)end;
    const Batch *batch = context;
    for (uint32_t node = batch->first; node < batch->end; node++) {
        for (uint32_t level = 0; level < levels_of(batch->graph, node); level++) {
            const LavHnswLinks *links = links_of(batch->graph, node, level);
            for (uint32_t i = 0; i < links->count; i++)
                if (links->nodes[i] % batch->threads == share) link_back(batch->graph, links->nodes[i], level, node);
        }
    }
    return true;
}

static uint32_t draw_levels(uint32_t node) {
    uint32_t levels = 1 + (uint32_t)__builtin_ctzll(lav_mix(node + 1) | UINT64_C(1) << 63) / LEVEL_BITS;
    return levels < MOST_LEVELS ? levels : MOST_LEVELS;
}

static void lay_out(LavArena *arena, LavHnsw *graph) {
    uint32_t *starts = graph->starts.items = LAV_LARGE_ARRAY(arena, uint32_t, graph->count + 1), most = 1;
    if (!starts) return;
    for (uint32_t node = 1; node < graph->count; node++) most = draw_levels(node) > most ? draw_levels(node) : most;
    for (uint32_t node = 0; node < graph->count; node++)
        starts[node + 1] = starts[node] + (node == ENTRANCE ? most : draw_levels(node));
    graph->starts.count = graph->count + 1;
    graph->links.count = starts[graph->count];
    graph->links.items = LAV_LARGE_ARRAY(arena, LavHnswLinks, graph->links.count);
}

static LavStatus add_nodes(Batch *batch, const LavMonitor *monitor, LavError **err) {
    uint32_t count = batch->graph->count;
    for (batch->first = 1; batch->first < count; batch->first = batch->end) {
        uint32_t size = batch->first / BATCH_SHARE < LARGEST_BATCH ? batch->first / BATCH_SHARE + 1 : LARGEST_BATCH;
        batch->end = count - batch->first > size ? batch->first + size : count;
        LavLoop loop = {link_out, batch, batch->end - batch->first, .threads = batch->threads, .monitor = monitor};
        lav_progress(monitor, "linking vectors", batch->first, count);
        LAV_TRY(lav_parallel(&loop, err));
        loop.run = link_in;
        loop.count = batch->threads;
        LAV_TRY(lav_parallel(&loop, err));
    }
    return LAV_OK;
}

LavStatus lav_hnsw_link(LavArena *arena, LavHnsw *graph, const LavMonitor *monitor, LavError **err) {
    Batch batch = {.graph = graph, .threads = lav_processor_count()};
    lay_out(arena, graph);
    for (unsigned i = 0; i < batch.threads; i++)
        batch.searches[i] = (LavHnswSearch){.arena = lav_inner_arena(arena), .graph = graph};
    LAV_TRY(lav_arena_status(arena, err));
    return add_nodes(&batch, monitor, err);
}
