#include "lake/find/sought.h"

#include "base/heap.h"
#include "sketch/sort.h"

LavSought lav_seek(LavArena *arena, const LavShard *shard, LavValueSet values) {
    static const uint32_t nothing;
    uint32_t *lists = LAV_NEW_ARRAY(arena, uint32_t, values.count),
             *rest = LAV_NEW_ARRAY(arena, uint32_t, values.count + 1);
    uint64_t *sorted = LAV_NEW_ARRAY(arena, uint64_t, 2 * values.count);
    if (!lists || !rest || !sorted) return (LavSought){shard, .rest = &nothing};
    uint32_t *places = rest, found = 0, count = 0;
    lav_directory_find_all(&shard->value_hashes, values.hashes, values.count, places);
    for (size_t i = 0; i < values.count; i++) {
        sorted[found] = places[i];
        found += places[i] != LAV_ABSENT;
    }
    for (uint32_t i = 0; i < found; i++) sorted[i] = shard->values.items[sorted[i]].list;
    lav_sort_keys(sorted, sorted + found, found);
    for (uint32_t i = 0; i < found; i++) {
        if (i && sorted[i] == sorted[i - 1]) continue;
        lists[count] = (uint32_t)sorted[i];
        rest[count++] = found - i;
    }
    rest[count] = 0;
    return (LavSought){shard, {lists, count}, rest};
}

/* Where they are about as long, steps without a branch beat leaps. */
static uint32_t merge(const LavSought *sought, size_t step, LavIds own, size_t at, uint32_t needed) {
    uint32_t overlap = 0;
    while (step < sought->lists.count && at < own.count && overlap + sought->rest[step] >= needed) {
        uint32_t wanted = sought->lists.items[step], had = own.items[at];
        overlap += wanted == had ? lav_sought_weight(sought, step) : 0;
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
    return (ours > LOPSIDED * its || its > LOPSIDED * ours ? leap : merge)(sought, step, own, at, needed);
}

uint32_t *lav_sought_overlaps(LavArena *arena, const LavSought *sought) {
    uint32_t *overlaps = LAV_LARGE_ARRAY(arena, uint32_t, lav_set_count(sought->shard));
    for (size_t step = 0; overlaps && step < sought->lists.count; step++) {
        LavPostings list = lav_shard_list(sought->shard, sought->lists.items[step]);
        LAV_EACH (posting, list) overlaps[posting.set] += lav_sought_weight(sought, step);
    }
    return overlaps;
}
