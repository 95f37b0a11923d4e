#include "lake/find/sought.h"

#include "base/heap.h"
#include "sketch/sort.h"

/* The list of each value that the shard has. NULL if there is no memory. */
static uint32_t *find_lists(LavArena *arena, const LavShard *shard, LavValueSet values, uint32_t *count) {
    uint32_t *found = LAV_NEW_ARRAY(arena, uint32_t, values.count);
    if (!found) return NULL;
    lav_directory_find_all(&shard->value_hashes, values.hashes, values.count, found);
    for (size_t i = 0; i < values.count; i++) {
        found[*count] = found[i];
        *count += found[i] != LAV_ABSENT;
    }
    for (uint32_t i = 0; i < *count; i++) found[i] = shard->values.items[found[i]].list;
    return found;
}

LavSought lav_seek(LavArena *arena, const LavShard *shard, LavValueSet values, double needed) {
    static const uint32_t nothing;
    uint32_t found = 0, count = 0, *lists = find_lists(arena, shard, values, &found);
    uint64_t *sorted = lists && found >= needed ? LAV_NEW_ARRAY(arena, uint64_t, 2 * (size_t)found) : NULL;
    uint32_t *rest = sorted ? LAV_NEW_ARRAY(arena, uint32_t, found + 1) : NULL;
    if (!rest) return (LavSought){shard, .rest = &nothing};
    for (uint32_t i = 0; i < found; i++) sorted[i] = lists[i];
    lav_sort_keys(sorted, sorted + found, found);
    for (uint32_t i = 0; i < found; i++) {
        lists[count] = (uint32_t)sorted[i];
        rest[count + 1] = found - i - 1;
        count += i + 1 == found || sorted[i] != sorted[i + 1];
    }
    rest[0] = found;
    return (LavSought){shard, {lists, count}, rest};
}

/* Where they are about as long, steps without a branch beat leaps. Each list that the set has alone is a value less
 * that it can share, of which it has so many to `spare`. */
static uint32_t merge(const LavSought *sought, size_t step, LavIds own, size_t at, uint32_t needed, int64_t spare) {
    uint32_t overlap = 0;
    while (step < sought->lists.count && at < own.count && overlap + sought->rest[step] >= needed && spare >= 0) {
        uint32_t wanted = sought->lists.items[step], had = own.items[at];
        overlap += lav_sought_weight(sought, step) & -(uint32_t)(wanted == had);
        spare -= had < wanted;
        step += wanted <= had;
        at += had <= wanted;
    }
    return overlap;
}

static uint32_t leap(const LavSought *sought, size_t step, LavIds own, size_t at, uint32_t needed) {
    uint32_t overlap = 0;
    while (step < sought->lists.count && overlap + sought->rest[step] >= needed) {
        if ((at = lav_gallop(own, at, sought->lists.items[step])) == own.count) break;
        if (own.items[at] == sought->lists.items[step]) overlap += lav_sought_weight(sought, step);
        step = lav_gallop(sought->lists, step + 1, own.items[at]);
    }
    return overlap;
}

uint32_t lav_sought_overlap(const LavSought *sought, size_t step, uint32_t set, uint32_t needed) {
    enum { LOPSIDED = 8 };
    if (step == sought->lists.count) return 0;
    LavIds own = lav_shard_set(sought->shard, set);
    size_t at = lav_gallop(own, 0, sought->lists.items[step]), ours = sought->lists.count - step, its = own.count - at;
    if (ours > LOPSIDED * its || its > LOPSIDED * ours) return leap(sought, step, own, at, needed);
    return merge(sought, step, own, at, needed, (int64_t)sought->shard->sets.items[set].size - (int64_t)at - needed);
}

uint32_t *lav_sought_overlaps(LavArena *arena, const LavSought *sought) {
    uint32_t *overlaps = LAV_LARGE_ARRAY(arena, uint32_t, lav_set_count(sought->shard));
    for (size_t step = 0; overlaps && step < sought->lists.count; step++) {
        LavPostings list = lav_shard_list(sought->shard, sought->lists.items[step]);
        LAV_EACH (posting, list) overlaps[posting.set] += lav_sought_weight(sought, step);
    }
    return overlaps;
}
