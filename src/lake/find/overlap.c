/* The lists of the sought values are read from the rarest on, and each set in them is a candidate.
 *   1. The prefix filter: once fewer values are left than the last hit has, no new set can get in.
 *   2. The position filter: a candidate can gain no more than what is left of either set.
 * Reading a candidate's own set gives its overlap at once. That costs time, but a better last hit tightens both
 * filters. So after each batch of lists, the costs of the two ways are weighed. */
#include "lake/find/overlap.h"

#include <math.h>

#include "base/heap.h"

/* Costs are in postings read. */
enum { SEEK = 32, STEP = 2, LEAST_BATCH = 512 };

#define SETTLED UINT32_MAX

typedef struct {
    uint32_t set;
    uint32_t seen, left; /* of its values: those that are sought and were read, and those after the last such */
} Candidate;

typedef struct {
    LavFinder *finder;
    LavArena *arena, *brief;
    const LavLakeShard *shard;
    const LavSought *sought;
    uint32_t first_set;
    size_t step;     /* the next list */
    uint64_t *costs; /* of all the lists before each */
    uint32_t *slots; /* for each set: 0 if it is unseen, SETTLED, or its place among the candidates plus one */
    LAV_VEC(Candidate) candidates;
} Search;

static uint32_t least_of(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static uint32_t *slot_of(const Search *s, uint32_t set) {
    return &s->slots[set - s->first_set];
}

static uint32_t unread(const Search *s) {
    return s->sought->rest[s->step];
}

static uint32_t bound_of(const Search *s, const Candidate *c) {
    return c->seen + least_of(unread(s), c->left);
}

static LavHit hit_of(const Search *s, const Candidate *c, double score) {
    LavHit hit = lav_hit_of_set(s->finder, s->shard, c->set, score);
    hit.detail = c;
    return hit;
}

/* Reading */

static LavPostings list_at(const Search *s, size_t step) {
    return lav_shard_list(&s->shard->data, s->sought->lists.items[step]);
}

/* From its end, where the large sets are. */
static void read_list(Search *s) {
    LavPostings list = list_at(s, s->step);
    uint32_t weight = lav_sought_weight(s->sought, s->step++), rest = unread(s);
    double floor = lav_hits_floor(&s->finder->hits);
    bool is_prefix = weight + rest >= floor;
    for (size_t i = list.count; i && list.items[i - 1].set >= s->first_set; i--) {
        const LavPosting *posting = &list.items[i - 1];
        uint32_t *slot = slot_of(s, posting->set);
        if (*slot && *slot != SETTLED) {
            s->candidates.items[*slot - 1].seen += weight;
            s->candidates.items[*slot - 1].left = posting->left;
        } else if (!*slot && is_prefix && weight + least_of(rest, posting->left) >= floor &&
                   LAV_PUSH(s->arena, &s->candidates, (Candidate){posting->set, weight, posting->left})) {
            *slot = (uint32_t)s->candidates.count;
        } else {
            *slot = SETTLED;
        }
    }
}

static void read_set(Search *s, const Candidate *c) {
    LavHits *hits = &s->finder->hits;
    LavHit hit = lav_hit_of_set(s->finder, s->shard, c->set, bound_of(s, c));
    *slot_of(s, c->set) = SETTLED;
    if (!lav_hits_admit(hits, hit)) return;
    double needed = fmax(0, lav_hits_floor(hits) - c->seen);
    if (hit.score > c->seen) hit.score = c->seen + lav_sought_overlap(s->sought, s->step, c->set, (uint32_t)needed);
    lav_hits_add(hits, hit);
}

static void prune(Search *s) {
    double floor = lav_hits_floor(&s->finder->hits);
    uint32_t kept = 0;
    LAV_EACH (c, s->candidates) {
        uint32_t *slot = slot_of(s, c.set), bound = bound_of(s, &c);
        bool stays = *slot != SETTLED && bound >= floor && lav_hits_admit(&s->finder->hits, hit_of(s, &c, bound));
        if (stays) s->candidates.items[kept++] = c;
        *slot = stays ? kept : SETTLED;
    }
    s->candidates.count = kept;
}

/* The cost model */

static double cost_of_set(const Search *s, const Candidate *c) {
    uint32_t ours = (uint32_t)(s->sought->lists.count - s->step);
    return ours && c->left ? SEEK + STEP * fmin((double)ours + c->left, 4.0 * least_of(ours, c->left)) : 0;
}

/* What it will have of `more` values, if it goes on as it has begun. */
static double expected_of(const Search *s, const Candidate *c, uint32_t more) {
    return fmin((double)c->seen * more / (s->sought->rest[0] - unread(s)), c->left);
}

/* The cost of the unread lists that can still bring a set with that overlap. */
static double cost_of_prefix(const Search *s, double floor) {
    size_t low = s->step, high = s->sought->lists.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (s->sought->rest[middle] >= floor) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return (double)(s->costs[low] - s->costs[s->step]);
}

/* Reads the sets that look like hits, if the lists and the sets that this should spare would cost more. */
static void try_leaders(Search *s) {
    const LavHits *hits = &s->finder->hits;
    if (hits->best.count + s->candidates.count <= hits->most) return;
    LavHits hoped = lav_hits_copy(s->brief, hits);
    for (const Candidate *c = s->candidates.items; c < s->candidates.items + s->candidates.count; c++) {
        double estimate = c->seen + expected_of(s, c, unread(s));
        if (estimate >= lav_hits_floor(&hoped)) lav_hits_add(&hoped, hit_of(s, c, estimate));
    }
    double floor = lav_hits_floor(&hoped);
    double gain = cost_of_prefix(s, lav_hits_floor(hits)) - cost_of_prefix(s, floor);
    LAV_EACH (c, s->candidates) gain += bound_of(s, &c) < floor ? cost_of_set(s, &c) : 0;
    LAV_EACH (leader, hoped.best) gain -= leader.detail ? cost_of_set(s, leader.detail) : 0;
    if (gain > 0) {
        LAV_EACH (leader, hoped.best)
            if (leader.detail) read_set(s, leader.detail);
        prune(s);
    }
    lav_arena_reset(s->brief);
}

/* A batch is worth the pass over the candidates that follows it. */
static size_t end_of_batch(const Search *s) {
    uint64_t limit = s->costs[s->step] + LEAST_BATCH + 4 * (s->candidates.count + s->finder->hits.best.count);
    size_t end = s->step + 1;
    while (end < s->sought->lists.count && s->costs[end + 1] <= limit) end++;
    return end;
}

/* Past the prefix, lists only help by ruling candidates out, or by leaving less of them to read. */
static bool is_worth_reading(const Search *s, size_t end) {
    double floor = lav_hits_floor(&s->finder->hits), gain = 0;
    if (unread(s) >= floor) return true;
    uint32_t after = s->sought->rest[end], more = unread(s) - after;
    LAV_EACH (c, s->candidates) {
        bool should_fall = c.seen + expected_of(s, &c, more) + least_of(after, c.left) < floor;
        gain += cost_of_set(s, &c) * (should_fall ? 1 : (double)more / unread(s));
    }
    return gain > (double)(s->costs[end] - s->costs[s->step]);
}

/* The search */

static void read_candidates(Search *s) {
    LavHits order = {.arena = s->brief, .most = SIZE_MAX};
    for (const Candidate *c = s->candidates.items; c < s->candidates.items + s->candidates.count; c++)
        lav_hits_add(&order, hit_of(s, c, bound_of(s, c)));
    if (s->finder->hits.most < SIZE_MAX) lav_hits_sort(&order);
    LAV_EACH (next, order.best) read_set(s, next.detail);
}

static void add_up_costs(Search *s) {
    const LavShard *shard = &s->shard->data;
    double share = 1 - (double)shard->sets.items[s->first_set].first_list / (double)shard->set_lists.count;
    LAV_EACH (list, s->sought->lists)
        s->costs[list_index + 1] =
            s->costs[list_index] + SEEK + (uint64_t)(share * (double)lav_shard_list(shard, list).count);
}

LavStatus lav_search_lists(LavFinder *finder, LavArena *scratch, const LavLakeShard *shard, const LavSought *sought,
                           uint32_t first_set, LavError **err) {
    if (sought->rest[0] < lav_hits_floor(&finder->hits) || first_set == lav_set_count(&shard->data)) return LAV_OK;
    Search s = {finder,
                scratch,
                lav_inner_arena(scratch),
                shard,
                sought,
                first_set,
                .costs = LAV_NEW_ARRAY(scratch, uint64_t, sought->lists.count + 1),
                .slots = LAV_LARGE_ARRAY(scratch, uint32_t, lav_set_count(&shard->data) - first_set)};
    LAV_TRY(lav_arena_status(scratch, err));
    add_up_costs(&s);
    for (size_t end; s.step < sought->lists.count && is_worth_reading(&s, end = end_of_batch(&s));) {
        LAV_TRY(lav_check_interrupt(finder->lake->monitor, err));
        for (size_t step = s.step; step < end; step++)
            __builtin_prefetch(list_at(&s, step).items + list_at(&s, step).count - 1);
        while (s.step < end) read_list(&s);
        prune(&s);
        try_leaders(&s);
    }
    read_candidates(&s);
    LAV_TRY(lav_arena_status(s.brief, err));
    return lav_arena_status(scratch, err);
}

LavStatus lav_find_overlapping(LavFinder *finder, LavValueSet values, LavError **err) {
    LavArena *scratch = lav_inner_arena(finder->arena);
    if (!scratch) return lav_fail_nomem(err);
    for (size_t i = 0; i < finder->lake->shards.count; i++) {
        const LavLakeShard *shard = &finder->lake->shards.items[i];
        LavSought sought = lav_seek(scratch, &shard->data, values, lav_hits_floor(&finder->hits));
        LAV_TRY(lav_search_lists(finder, scratch, shard, &sought, 0, err));
        lav_arena_reset(scratch);
    }
    return lav_arena_status(scratch, err);
}
