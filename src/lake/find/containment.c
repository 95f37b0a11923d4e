/* MinHash goes by Jaccard similarity, and how much of that an overlap makes depends on the other set's size. So the
 * sets are cut into partitions of about one size, and each is asked with the strictest bands that still find what it
 * must.
 *
 * A set that is much larger than the sought one is hardly similar to it, whatever it contains, and only bands that find
 * everything would find it. Such sets are searched through their lists. */
#include <math.h>

#include "lake/find/overlap.h"
#include "lake/store/ensemble.h"

/* The largest set of a partition is at most this many times its smallest. */
#define PARTITION_SPAN 1.3

enum { MOST_PARTITIONS = 32 };

/* The sets from `first` to before `end` are candidates if they have any of that many bands. */
typedef struct {
    uint32_t first, end;
    const LavBanding *banding;
    uint32_t bands;
} Partition;

typedef struct {
    LavFinder *finder;
    LavArena *scratch;
    size_t size;     /* of the sought set */
    uint32_t needed; /* of its values */
    uint32_t keys[LAV_BAND_KEYS];

    const LavLakeShard *shard;
    Partition partitions[MOST_PARTITIONS];
    size_t partition_count;
    uint32_t first, end; /* of all their sets */
    uint64_t *marks;     /* a bit for each of those */
} Search;

/* Tuning */

static uint32_t first_set_of_size(const LavShard *shard, uint32_t low, double size) {
    for (uint32_t high = lav_set_count(shard); low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (shard->sets.items[middle].size < size) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* A set of Jaccard similarity J has none of b bands of r rows with a chance of (1 - J^r)^b. */
static bool tune(const Search *s, Partition *partition) {
    double largest = s->shard->data.sets.items[partition->end - 1].size;
    double similarity = s->needed / ((double)s->size + largest - s->needed);
    for (const LavBanding *banding = lav_bandings; banding < lav_bandings + LAV_BANDINGS; banding++) {
        double bands = fmax(1, ceil(log(LAV_MOST_MISSED) / log1p(-pow(similarity, banding->rows))));
        if (bands > banding->bands) continue;
        partition->banding = banding;
        partition->bands = (uint32_t)bands;
        return true;
    }
    return false;
}

static void make_partitions(Search *s) {
    const LavShard *shard = &s->shard->data;
    s->first = s->end = first_set_of_size(shard, 0, s->needed);
    for (s->partition_count = 0; s->partition_count < MOST_PARTITIONS && s->end < lav_set_count(shard);) {
        double beyond = floor(shard->sets.items[s->end].size * PARTITION_SPAN) + 1;
        Partition partition = {.first = s->end, .end = first_set_of_size(shard, s->end, beyond)};
        if (!tune(s, &partition)) return;
        s->partitions[s->partition_count++] = partition;
        s->end = partition.end;
    }
}

/* Asking */

/* Larger sets need more bands, so those that are asked for a band are the last ones of its banding. */
static Partition asked_for(const Search *s, const LavBanding *banding, uint32_t band) {
    Partition asked = {0};
    for (const Partition *it = s->partitions; it < s->partitions + s->partition_count; it++)
        if (it->banding == banding && band < it->bands)
            asked = (Partition){.first = asked.end ? asked.first : it->first, .end = it->end};
    return asked;
}

/* Without a branch, which could not be foreseen. */
static void mark_owners(const Search *s, const LavKeyIndex *index, LavKeyBucket bucket, Partition asked) {
    for (uint32_t entry = 0, set; entry < bucket.count; entry++) {
        bool is_owner = lav_key_owner(index, bucket, entry, &set),
             is_asked = set - asked.first < asked.end - asked.first;
        uint32_t bit = is_asked ? set - s->first : 0;
        s->marks[bit / 64] |= (uint64_t)(is_owner & is_asked) << bit % 64;
    }
}

static void mark_candidates(const Search *s) {
    LavKeyIndex index = lav_stored_keys(&s->shard->data.bands);
    struct {
        LavKeyBucket bucket;
        Partition asked;
    } looks[LAV_BAND_KEYS];
    size_t count = 0;
    for (const LavBanding *banding = lav_bandings; banding < lav_bandings + LAV_BANDINGS; banding++) {
        Partition asked;
        for (uint32_t band = 0; (asked = asked_for(s, banding, band)).end; band++, count++) {
            looks[count].bucket.key = s->keys[banding->first_key + band];
            looks[count].asked = asked;
            __builtin_prefetch(&index.starts[lav_key_bucket(&index, looks[count].bucket.key)]);
        }
    }
    for (size_t i = 0; i < count; i++) {
        looks[i].bucket = lav_key_index_find(&index, looks[i].bucket.key);
        __builtin_prefetch(looks[i].bucket.entries);
    }
    for (size_t i = 0; i < count; i++) mark_owners(s, &index, looks[i].bucket, looks[i].asked);
}

static void verify_candidates(const Search *s, const LavSought *sought) {
    LAV_VEC(uint32_t) sets = {0};
    for (uint32_t word = 0; word * 64 < s->end - s->first; word++)
        for (uint64_t bits = s->marks[word]; bits; bits &= bits - 1)
            LAV_PUSH(s->scratch, &sets, s->first + word * 64 + (uint32_t)__builtin_ctzll(bits));
    LAV_EACH (set, sets) __builtin_prefetch(lav_shard_set(sought->shard, set).items);
    LAV_EACH (set, sets) {
        uint32_t overlap = lav_sought_overlap(sought, 0, set, s->needed);
        if (overlap >= s->needed) lav_hits_add(&s->finder->hits, lav_hit_of_set(s->finder, s->shard, set, overlap));
    }
}

static LavStatus search_shard(Search *s, LavValueSet values, LavError **err) {
    LavSought sought = lav_seek(s->scratch, &s->shard->data, values, s->needed);
    if (sought.rest[0] < s->needed) return LAV_OK;
    make_partitions(s);
    if (!(s->marks = LAV_NEW_ARRAY(s->scratch, uint64_t, (s->end - s->first) / 64 + 1))) return lav_fail_nomem(err);
    mark_candidates(s);
    verify_candidates(s, &sought);
    return lav_search_lists(s->finder, s->scratch, s->shard, &sought, s->end, err);
}

LavStatus lav_find_containing(LavFinder *finder, LavValueSet values, LavError **err) {
    Search s = {finder, lav_inner_arena(finder->arena), values.count, .needed = (uint32_t)finder->hits.least};
    LavMinHasher hasher;
    if (!s.scratch || !lav_band_hasher(finder->arena, &hasher)) return lav_fail_nomem(err);
    lav_band_keys(&hasher, values.hashes, values.count, s.keys);
    for (size_t i = 0; i < finder->lake->shards.count; i++) {
        s.shard = &finder->lake->shards.items[i];
        LAV_TRY(lav_check_interrupt(finder->lake->monitor, err));
        LAV_TRY(search_shard(&s, values, err));
        lav_arena_reset(s.scratch);
    }
    return lav_arena_status(s.scratch, err);
}
