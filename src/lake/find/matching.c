/* The Hungarian method, by shortest augmenting paths. Every node has a price, and no edge weighs more than its ends'
 * prices together. So their sum bounds every matching. It falls with each path, and ends as the best one's weight. */
#include "lake/find/matching.h"

#include "sketch/sort.h"

#define NONE UINT32_MAX

typedef struct {
    uint32_t first, end; /* of its edges */
    uint32_t price;
    uint32_t edge; /* that matches it, or NONE */
} Left;

typedef struct {
    uint32_t price;
    uint32_t partner;        /* or NONE */
    uint32_t round;          /* in which the rest was set */
    uint32_t distance, edge; /* from the path's start, and the last edge on the way */
} Right;

typedef struct {
    LavArena *arena;
    LavEdges given;
    LavEdge *edges;    /* by their left ends, and with both ends numbered from 0 */
    uint64_t *origins; /* the lower half is each one's place among those given */
    LAV_VEC(Left) lefts;
    Right *rights;
    uint64_t bound;
    LAV_VEC(uint64_t) queue; /* a heap of distances, each above its right node */
    LAV_VEC(uint32_t) reached;
} Matcher;

/* The graph */

static void number_nodes(Matcher *m, uint64_t *keys) {
    uint32_t count = (uint32_t)m->given.count;
    LAV_EACH (edge, m->given) m->origins[edge_index] = (uint64_t)edge.left << 32 | edge_index;
    lav_sort_keys(m->origins, keys, count);
    for (uint32_t i = 0; i < count; i++) {
        LavEdge edge = m->given.items[(uint32_t)m->origins[i]];
        if (!i || edge.left != m->origins[i - 1] >> 32) m->lefts.items[m->lefts.count++] = (Left){i, .edge = NONE};
        Left *left = &m->lefts.items[m->lefts.count - 1];
        left->end = i + 1;
        if (edge.weight > left->price) left->price = edge.weight;
        m->edges[i] = (LavEdge){(uint32_t)m->lefts.count - 1, 0, edge.weight};
        keys[i] = (uint64_t)edge.right << 32 | i;
    }
    lav_sort_keys(keys, keys + count, count);
    for (uint32_t i = 0, right = 0; i < count; i++) {
        right += i && keys[i] >> 32 != keys[i - 1] >> 32;
        m->edges[(uint32_t)keys[i]].right = right;
        m->rights[right].partner = NONE;
    }
}

/* Where each gets one of its heaviest edges, nothing is left to do. */
static void match_greedily(Matcher *m) {
    for (uint32_t node = 0; node < m->lefts.count; node++) {
        Left *left = &m->lefts.items[node];
        m->bound += left->price;
        for (uint32_t i = left->first; i < left->end && left->edge == NONE; i++) {
            Right *right = &m->rights[m->edges[i].right];
            if (m->edges[i].weight < left->price || right->partner != NONE) continue;
            right->partner = node;
            left->edge = i;
        }
    }
}

/* The queue */

static void enqueue(Matcher *m, uint64_t key) {
    if (!LAV_PUSH(m->arena, &m->queue, key)) return;
    size_t at = m->queue.count - 1;
    for (; at && m->queue.items[(at - 1) / 2] > key; at = (at - 1) / 2)
        m->queue.items[at] = m->queue.items[(at - 1) / 2];
    m->queue.items[at] = key;
}

static uint64_t dequeue(Matcher *m) {
    uint64_t *heap = m->queue.items, least = heap[0], last = heap[--m->queue.count];
    size_t at = 0;
    for (size_t child; (child = 2 * at + 1) < m->queue.count; at = child) {
        child += child + 1 < m->queue.count && heap[child + 1] < heap[child];
        if (heap[child] >= last) break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return least;
}

/* One path */

/* It ends at a free right node, or else at a left one that gives up its partner and its price. */
typedef struct {
    uint32_t round, length;
    uint32_t right, left; /* the first is NONE unless it ends there */
} Path;

static void go_on_from(Matcher *m, uint32_t node, uint32_t distance, Path *path) {
    const Left *left = &m->lefts.items[node];
    if (distance + left->price < path->length) *path = (Path){path->round, distance + left->price, NONE, node};
    for (uint32_t i = left->first; i < left->end; i++) {
        Right *right = &m->rights[m->edges[i].right];
        uint32_t further = distance + left->price + right->price - m->edges[i].weight;
        if (further >= path->length || (right->round == path->round && right->distance <= further)) continue;
        *right = (Right){right->price, right->partner, path->round, further, i};
        if (right->partner == NONE) {
            *path = (Path){path->round, further, m->edges[i].right, NONE};
        } else {
            enqueue(m, (uint64_t)further << 32 | m->edges[i].right);
        }
    }
}

static Path find_path(Matcher *m, uint32_t start) {
    Path path = {start + 1, UINT32_MAX, NONE, start};
    m->queue.count = m->reached.count = 0;
    go_on_from(m, start, 0, &path);
    while (m->queue.count && m->queue.items[0] >> 32 < path.length) {
        uint64_t next = dequeue(m);
        const Right *right = &m->rights[(uint32_t)next];
        if (right->distance < next >> 32 || !LAV_PUSH(m->arena, &m->reached, (uint32_t)next)) continue;
        go_on_from(m, right->partner, right->distance, &path);
    }
    return path;
}

static void take_path(Matcher *m, uint32_t start, Path path) {
    m->bound -= path.length;
    m->lefts.items[start].price -= path.length;
    LAV_EACH (node, m->reached) {
        Right *right = &m->rights[node];
        right->price += path.length - right->distance;
        m->lefts.items[right->partner].price -= path.length - right->distance;
    }
    uint32_t node = path.right;
    if (node == NONE && path.left != start) {
        node = m->edges[m->lefts.items[path.left].edge].right;
        m->lefts.items[path.left].edge = NONE;
    }
    while (node != NONE) {
        Right *right = &m->rights[node];
        Left *left = &m->lefts.items[right->partner = m->edges[right->edge].left];
        node = left->edge == NONE ? NONE : m->edges[left->edge].right;
        left->edge = right->edge;
    }
}

LavStatus lav_match_best(LavArena *scratch, LavEdges given, uint64_t needed, const LavMonitor *monitor,
                         LavBestMatch *out, LavError **err) {
    Matcher m = {scratch,
                 given,
                 .edges = LAV_NEW_ARRAY(scratch, LavEdge, given.count),
                 .origins = LAV_NEW_ARRAY(scratch, uint64_t, given.count),
                 .lefts.items = LAV_NEW_ARRAY(scratch, Left, given.count),
                 .rights = LAV_NEW_ARRAY(scratch, Right, given.count)};
    uint64_t *keys = LAV_NEW_ARRAY(scratch, uint64_t, 2 * given.count);
    *out = (LavBestMatch){0};
    LAV_TRY(lav_arena_status(scratch, err));
    number_nodes(&m, keys);
    match_greedily(&m);
    for (uint32_t node = 0; node < m.lefts.count && m.bound >= needed; node++) {
        if (m.lefts.items[node].edge != NONE || !m.lefts.items[node].price) continue;
        LAV_TRY(lav_check_interrupt(monitor, err));
        Path path = find_path(&m, node);
        LAV_TRY(lav_arena_status(scratch, err));
        take_path(&m, node, path);
    }
    if (m.bound < needed) return LAV_OK;
    out->weight = m.bound;
    LAV_EACH (left, m.lefts)
        if (left.edge != NONE) LAV_PUSH(scratch, &out->edges, given.items[(uint32_t)m.origins[left.edge]]);
    return lav_arena_status(scratch, err);
}
