/* Each instance looks its keys up among the other side's, the rarest first, until it has seen its share of entries.
 * Those that it met most, and by the rarest keys, are its candidates. */
#include <math.h>

#include "align/candidates.h"
#include "align/keys.h"
#include "sketch/lsh.h"

/* Small sides can afford more for each instance. */
enum { ENTRIES_IN_ALL = 1 << 22, LEAST_ENTRIES = 128, MOST_ENTRIES = 1024 };
enum { CANDIDATES_IN_ALL = 1 << 16, LEAST_QUOTA = 4, MOST_QUOTA = 10, QUOTA_OF_MANY = 50 };
/* The larger quota is for partners, which are not so many times behind the best. */
enum { FAR_BEHIND = 8 };
enum { SIZE_CLASSES = 33, BATCH = 256 };

enum { SLOTS = 2 * MOST_ENTRIES };

typedef struct {
    uint32_t instance;
    float votes; /* 0 in a free slot */
} Slot;

typedef struct {
    Slot *slots; /* a hash table of the instances met, which stays in the cache as an array of all would not */
    LAV_VEC(Slot *) met;
    LAV_VEC(LavKeyBucket) buckets;
} Searcher;

typedef struct {
    const LavAligner *aligner;
    uint32_t budget, quota;
    LavSearchKeys keys[LAV_HANDS];
    LavKeyIndex indexes[LAV_HANDS];
    Searcher searchers[LAV_MOST_THREADS];
    LavPairs found; /* a quota for each instance of both sides, with a score of 0 where it is not filled */
} Search;

static size_t count_instances(const LavAligner *aligner) {
    return (size_t)aligner->facts[LAV_LEFT].instance_count + aligner->facts[LAV_RIGHT].instance_count;
}

static uint32_t share_of(const LavAligner *aligner, uint32_t total, uint32_t least, uint32_t most) {
    size_t share = total / (count_instances(aligner) + 1);
    return share < least ? least : share > most ? most : (uint32_t)share;
}

uint32_t lav_candidate_quota(const LavAligner *aligner) {
    return aligner->settings.many ? share_of(aligner, 16 * CANDIDATES_IN_ALL, MOST_QUOTA, QUOTA_OF_MANY)
                                  : share_of(aligner, CANDIDATES_IN_ALL, LEAST_QUOTA, MOST_QUOTA);
}

static bool index_side(void *context, unsigned worker, size_t hand, size_t end) {
    (void)worker, (void)end;
    Search *search = context;
    LavSearchKeys *keys = &search->keys[hand];
    if (!lav_keys_make(search->aligner, (LavHand)hand, search->budget / 4, keys))
        return lav_interrupted(search->aligner->settings.monitor);
    return lav_key_index_make(keys->all.items, keys->starts, search->aligner->facts[hand].instance_count,
                              &search->indexes[hand]);
}

static uint32_t count_keys(const LavSearchKeys *keys, uint32_t instance) {
    return keys->starts[instance + 1] - keys->starts[instance];
}

static unsigned size_class(uint32_t count) {
    return count ? 32 - (unsigned)__builtin_clz(count) : 0;
}

static bool find_buckets(const Search *search, Searcher *searcher, LavHand hand, uint32_t instance) {
    const LavKeyIndex *index = &search->indexes[!hand];
    const uint32_t *keys = search->keys[hand].all.items + search->keys[hand].starts[instance];
    uint32_t count = count_keys(&search->keys[hand], instance);
    searcher->buckets.count = 0;
    if (!LAV_HEAP_RESERVE(&searcher->buckets, count)) return false;
    for (uint32_t i = 0; i < count; i++) __builtin_prefetch(&index->starts[lav_key_bucket(index, keys[i])]);
    for (uint32_t i = 0; i < count; i++) {
        LavKeyBucket bucket = lav_key_index_find(index, keys[i]);
        __builtin_prefetch(bucket.entries);
        if (bucket.count) searcher->buckets.items[searcher->buckets.count++] = bucket;
    }
    return true;
}

/* The size class in which the budget runs out, and how much is `left` for that class. */
static unsigned last_class(const Searcher *searcher, size_t *left) {
    size_t entries[SIZE_CLASSES] = {0};
    LAV_EACH (bucket, searcher->buckets) entries[size_class(bucket.count)] += bucket.count;
    unsigned class = 0;
    while (class < SIZE_CLASSES && entries[class] <= *left) *left -= entries[class ++];
    return class;
}

static Slot *slot_of(const Searcher *searcher, uint32_t instance) {
    uint32_t at = (instance * 0x9E3779B1U >> 16) % SLOTS;
    while (searcher->slots[at].votes != 0 && searcher->slots[at].instance != instance) at = (at + 1) % SLOTS;
    return &searcher->slots[at];
}

static void vote(const Search *search, Searcher *searcher, LavHand other, LavKeyBucket bucket, uint32_t count) {
    float rarity = log2f(1 + (float)search->aligner->facts[other].instance_count / (float)bucket.count);
    for (uint32_t entry = 0, owner; entry < count; entry++) {
        if (!lav_key_owner(&search->indexes[other], bucket, entry, &owner)) continue;
        Slot *slot = slot_of(searcher, owner);
        if (slot->votes == 0) {
            searcher->met.items[searcher->met.count++] = slot;
            __builtin_prefetch(&search->keys[other].starts[owner]);
        }
        *slot = (Slot){owner, slot->votes + rarity * rarity};
    }
}

static void collect_votes(const Search *search, Searcher *searcher, LavHand other) {
    size_t left = search->budget;
    unsigned last = last_class(searcher, &left);
    LAV_EACH (bucket, searcher->buckets) {
        unsigned class = size_class(bucket.count);
        uint32_t count = class < last          ? bucket.count
                         : class > last        ? 0
                         : bucket.count < left ? bucket.count
                                               : (uint32_t)left;
        if (class == last) left -= count;
        if (count) vote(search, searcher, other, bucket, count);
    }
}

/* Keeps `best` in order of falling score. */
static void offer(LavPair *best, uint32_t quota, LavPair pair) {
    if (pair.score <= best[quota - 1].score) return;
    uint32_t at = quota - 1;
    for (; at && best[at - 1].score < pair.score; at--) best[at] = best[at - 1];
    best[at] = pair;
}

static void elect(const Search *search, Searcher *searcher, LavHand hand, uint32_t instance, LavPair *best) {
    float own_keys = (float)count_keys(&search->keys[hand], instance);
    LAV_EACH (slot, searcher->met) {
        uint32_t other = slot->instance;
        float score = slot->votes / sqrtf(own_keys * (float)count_keys(&search->keys[!hand], other));
        offer(best, search->quota,
              hand == LAV_LEFT ? (LavPair){instance, other, score} : (LavPair){other, instance, score});
        slot->votes = 0;
    }
    searcher->met.count = 0;
    for (uint32_t i = LEAST_QUOTA; search->aligner->settings.many && i < search->quota; i++)
        if (best[i].score * FAR_BEHIND < best[0].score) best[i].score = 0;
}

static bool search_instances(void *context, unsigned worker, size_t first, size_t end) {
    Search *search = context;
    Searcher *searcher = &search->searchers[worker];
    uint32_t left_count = search->aligner->facts[LAV_LEFT].instance_count;
    if (!searcher->slots) searcher->slots = LAV_HEAP_ARRAY(Slot, SLOTS);
    if (!searcher->slots || !LAV_HEAP_RESERVE(&searcher->met, search->budget)) return false;
    for (size_t i = first; i < end; i++) {
        LavHand hand = i < left_count ? LAV_LEFT : LAV_RIGHT;
        uint32_t instance = (uint32_t)(hand == LAV_LEFT ? i : i - left_count);
        if (!find_buckets(search, searcher, hand, instance)) return false;
        collect_votes(search, searcher, (LavHand)!hand);
        elect(search, searcher, hand, instance, search->found.items + i * search->quota);
    }
    return true;
}

static LavStatus run_search(Search *search, LavError **err) {
    size_t count = count_instances(search->aligner);
    LavLoop indexing = {.run = index_side, .context = search, .count = LAV_HANDS, .task = "indexing"};
    LAV_TRY(lav_aligner_run(search->aligner, indexing, err));
    if (!(search->found.items = LAV_HEAP_ARRAY(LavPair, count * search->quota))) return lav_fail_nomem(err);
    LavLoop searching = {
        .run = search_instances, .context = search, .count = count, .batch = BATCH, .task = "searching"};
    LAV_TRY(lav_aligner_run(search->aligner, searching, err));
    for (size_t i = 0; i < count * search->quota; i++)
        if (search->found.items[i].score > 0) search->found.items[search->found.count++] = search->found.items[i];
    return LAV_OK;
}

LavStatus lav_search_candidates(LavAligner *aligner, LavError **err) {
    Search search = {.aligner = aligner,
                     .budget = share_of(aligner, ENTRIES_IN_ALL, LEAST_ENTRIES, MOST_ENTRIES),
                     .quota = lav_candidate_quota(aligner)};
    LavStatus st = run_search(&search, err);
    for (int hand = 0; hand < LAV_HANDS; hand++) {
        lav_keys_free(&search.keys[hand]);
        lav_key_index_free(&search.indexes[hand]);
    }
    for (size_t i = 0; i < LAV_MOST_THREADS; i++) {
        free(search.searchers[i].slots);
        free(search.searchers[i].met.items);
        free(search.searchers[i].buckets.items);
    }
    if (st == LAV_OK) st = lav_add_candidates(aligner, search.found, LAV_OPEN, err);
    free(search.found.items);
    return st;
}
