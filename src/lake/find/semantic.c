/* A matching takes long, and most sets need none:
 *   1. No matching weighs more than the heaviest pair of each value together, on either side.
 *   2. The equal values are a matching, so the best is no lighter than they are.
 * The sets are matched by falling bound, while that can still get in, and a matching ends once it can't. */
#include "lake/find/semantic.h"

#include <math.h>

#include "base/heap.h"
#include "sketch/sort.h"

typedef struct {
    uint64_t by_left, by_right; /* the bounds of 1 */
    uint32_t equal;
    uint32_t last_left, last_weight; /* the latest left value, plus one, and its heaviest pair with this set */
} Bounds;

typedef struct {
    LavFinder *finder;
    LavArena *arena;
    const LavContentsColumn *column;
    const LavLakeShard *shard;
    LavEdges edges;
    Bounds *bounds; /* for each set */
    LAV_VEC(uint32_t) met;
    LAV_VEC(uint32_t) lists, starts; /* those with a value that is in a pair, and where their pairs start in `order` */
    uint64_t *order; /* the pairs by list, and within it by right value: each one's place is its lower half */
} Search;

static uint32_t list_of(const Search *s, LavEdge edge) {
    return s->shard->data.values.items[edge.right].list;
}

static LavEdge edge_at(const Search *s, size_t place) {
    return s->edges.items[(uint32_t)s->order[place]];
}

/* Bounds */

static void bound_by_left(Search *s) {
    LAV_EACH (edge, s->edges) {
        bool is_equal = s->shard->data.value_hashes.hashes.items[edge.right] == s->column->hashes[edge.left];
        LavPostings list = lav_shard_list(&s->shard->data, list_of(s, edge));
        LAV_EACH (posting, list) {
            Bounds *bounds = &s->bounds[posting.set];
            if (!bounds->last_left) LAV_PUSH(s->arena, &s->met, posting.set);
            uint32_t earlier = bounds->last_left == edge.left + 1 ? bounds->last_weight : 0;
            bounds->equal += is_equal;
            if (edge.weight <= earlier) continue;
            bounds->by_left += edge.weight - earlier;
            bounds->last_left = edge.left + 1;
            bounds->last_weight = edge.weight;
        }
    }
}

static int by_right(const void *a, const void *b) {
    const LavEdge *one = a, *other = b;
    return one->right != other->right ? LAV_COMPARE(one->right, other->right) : LAV_COMPARE(one->left, other->left);
}

static void sort_by_list(Search *s) {
    LAV_SORT(s->edges, by_right);
    LAV_EACH (edge, s->edges) s->order[edge_index] = (uint64_t)list_of(s, edge) << 32 | edge_index;
    lav_sort_keys(s->order, s->order + s->edges.count, s->edges.count);
    for (uint32_t i = 0; i < s->edges.count; i++) {
        if (i && s->order[i] >> 32 == s->order[i - 1] >> 32) continue;
        LAV_PUSH(s->arena, &s->lists, (uint32_t)(s->order[i] >> 32));
        LAV_PUSH(s->arena, &s->starts, i);
    }
    LAV_PUSH(s->arena, &s->starts, (uint32_t)s->edges.count);
}

static void bound_by_right(Search *s) {
    LAV_EACH (number, s->lists) {
        uint64_t sum = 0;
        for (uint32_t i = s->starts.items[number_index], heaviest = 0; i < s->starts.items[number_index + 1]; i++) {
            if (i && edge_at(s, i).right != edge_at(s, i - 1).right) heaviest = 0;
            if (edge_at(s, i).weight <= heaviest) continue;
            sum += edge_at(s, i).weight - heaviest;
            heaviest = edge_at(s, i).weight;
        }
        LavPostings list = lav_shard_list(&s->shard->data, number);
        LAV_EACH (posting, list) s->bounds[posting.set].by_right += sum;
    }
}

static LavHit hit_of(const Search *s, uint32_t set, uint64_t weight) {
    LavHit hit = lav_hit_of_set(s->finder, s->shard, set, (double)weight);
    hit.detail = &s->bounds[set];
    return hit;
}

/* The sets that may get in, by falling bound. Their least score is one that enough others are sure to reach. */
static LavHits shortlist(const Search *s) {
    LavHits sure = lav_hits_copy(s->arena, &s->finder->hits);
    LAV_EACH (set, s->met) lav_hits_add(&sure, hit_of(s, set, (uint64_t)s->bounds[set].equal * LAV_FULL_WEIGHT));
    LavHits hoped = {.arena = s->arena, .most = SIZE_MAX, .least = lav_hits_floor(&sure)};
    LAV_EACH (set, s->met) {
        Bounds bounds = s->bounds[set];
        lav_hits_add(&hoped, hit_of(s, set, bounds.by_left < bounds.by_right ? bounds.by_left : bounds.by_right));
    }
    lav_hits_sort(&hoped);
    return hoped;
}

/* Matching */

static LavEdges edges_with(const Search *s, LavArena *arena, uint32_t set) {
    LavEdges edges = {0};
    LavIds own = lav_shard_set(&s->shard->data, set), paired = {s->lists.items, s->lists.count};
    for (size_t at = 0, step = 0; at < own.count && (step = lav_gallop(paired, step, own.items[at])) < paired.count;) {
        for (uint32_t i = s->starts.items[step]; own.items[at] == paired.items[step] && i < s->starts.items[step + 1];
             i++)
            LAV_PUSH(arena, &edges, edge_at(s, i));
        at = lav_gallop(own, at + 1, paired.items[step]);
    }
    return edges;
}

static LavStatus match_shortlist(const Search *s, LavHits hoped, LavError **err) {
    LavHits *hits = &s->finder->hits;
    LavArena *scratch = lav_inner_arena(s->arena);
    LAV_TRY(lav_arena_status(s->arena, err));
    LAV_EACH (hit, hoped.best) {
        if (!lav_hits_admit(hits, hit)) break;
        const Bounds *bounds = hit.detail;
        LavBestMatch match = {.weight = (uint64_t)bounds->equal * LAV_FULL_WEIGHT};
        LAV_TRY(lav_check_interrupt(s->finder->lake->monitor, err));
        if ((double)match.weight < hit.score)
            LAV_TRY(lav_match_best(scratch, edges_with(s, scratch, (uint32_t)(bounds - s->bounds)),
                                   (uint64_t)fmax(hoped.least, lav_hits_floor(hits)), s->finder->lake->monitor, &match,
                                   err));
        lav_hits_add(hits, (LavHit){(double)match.weight, hit.table, hit.column, NULL});
        lav_arena_reset(scratch);
    }
    return LAV_OK;
}

static LavStatus search_shard(Search *s, const LavSemanticQuery *query, LavError **err) {
    LAV_TRY(lav_similar_values(s->arena, query, s->shard, &s->edges, err));
    s->bounds = LAV_LARGE_ARRAY(s->arena, Bounds, lav_set_count(&s->shard->data));
    s->order = LAV_LARGE_ARRAY(s->arena, uint64_t, 2 * s->edges.count);
    LAV_TRY(lav_arena_status(s->arena, err));
    bound_by_left(s);
    sort_by_list(s);
    LAV_TRY(lav_arena_status(s->arena, err));
    bound_by_right(s);
    return match_shortlist(s, shortlist(s), err);
}

LavStatus lav_find_semantic(LavFinder *finder, const LavSemanticQuery *query, LavError **err) {
    LavArena *scratch = lav_inner_arena(finder->arena);
    if (!scratch) return lav_fail_nomem(err);
    for (size_t i = 0; i < finder->lake->shards.count; i++) {
        Search s = {finder, scratch, query->column, .shard = &finder->lake->shards.items[i]};
        LAV_TRY(search_shard(&s, query, err));
        lav_arena_reset(scratch);
    }
    return LAV_OK;
}
