#include "stream/profile/value_set.h"

#include "sketch/sort.h"

enum { MOST_KEPT = 2 * LAV_VALUE_SET_SIZE, BIN_BITS = 8 };

/* Hashes are spread evenly, so only the few in one bin need sorting. `rank` counts from 0. */
static uint64_t hash_of_rank(const uint64_t *hashes, size_t count, uint64_t ceiling, size_t rank) {
    int bits = 64 - __builtin_clzll(ceiling), shift = bits > BIN_BITS ? bits - BIN_BITS : 0;
    size_t sizes[1 << BIN_BITS] = {0}, bin = 0, found = 0;
    for (size_t i = 0; i < count; i++) sizes[hashes[i] >> shift]++;
    while (rank >= sizes[bin]) rank -= sizes[bin++];
    uint64_t members[MOST_KEPT], scratch[MOST_KEPT];
    for (size_t i = 0; i < count; i++)
        if (hashes[i] >> shift == bin) members[found++] = hashes[i];
    lav_sort_keys(members, scratch, found);
    return members[rank];
}

/* The table has room, so this takes no memory. */
static void settle(LavArena *arena, LavValueSet *set) {
    LavHashSet *kept = &set->kept;
    if (kept->count <= LAV_VALUE_SET_SIZE) return;
    uint64_t hashes[MOST_KEPT + 1];
    size_t count = 0, least = 0;
    for (size_t i = 0; i < kept->capacity; i++) count += (hashes[count] = kept->slots[i]) != 0;
    set->ceiling = hash_of_rank(hashes, count, set->ceiling, LAV_VALUE_SET_SIZE - 1);
    for (size_t i = 0; i < count; i++) least += (hashes[least] = hashes[i]) <= set->ceiling;
    memset(kept->slots, 0, kept->capacity * sizeof *kept->slots);
    kept->count = 0;
    for (size_t i = 0; i < least; i++) lav_hash_set_add(arena, kept, hashes[i]);
}

void lav_value_set_add(LavArena *arena, LavValueSet *set, uint64_t hash) {
    if (hash > set->ceiling) return;
    lav_hash_set_add(arena, &set->kept, hash);
    if (set->kept.count == MOST_KEPT) settle(arena, set);
}

void lav_value_set_merge(LavArena *arena, LavValueSet *set, const LavValueSet *other) {
    if (other->ceiling < set->ceiling) {
        set->ceiling = other->ceiling;
        lav_hash_set_drop_above(&set->kept, set->ceiling);
    }
    size_t most = set->kept.count + other->kept.count;
    lav_hash_set_reserve(arena, &set->kept, most < MOST_KEPT ? most : MOST_KEPT);
    for (size_t i = 0; i < other->kept.capacity; i++)
        if (other->kept.slots[i]) lav_value_set_add(arena, set, other->kept.slots[i]);
    settle(arena, set);
}

void lav_value_set_code(LavCoder *coder, LavValueSet *set) {
    settle(coder->arena, set);
    set->ceiling = lav_code_word(coder, set->ceiling);
    uint64_t count = lav_code_word(coder, set->kept.count);
    if (!coder->out) {
        lav_hash_set_reserve(coder->arena, &set->kept, count < MOST_KEPT ? count : MOST_KEPT);
        while (count-- && coder->rest.length) lav_value_set_add(coder->arena, set, lav_code_word(coder, 0));
        return;
    }
    for (size_t i = 0; i < set->kept.capacity; i++)
        if (set->kept.slots[i]) lav_code_word(coder, set->kept.slots[i]);
}

static double scale_of(uint64_t ceiling) {
    return (double)UINT64_MAX / (double)ceiling;
}

double lav_value_set_size(const LavValueSet *set) {
    double count = (double)set->kept.count;
    if (lav_value_set_is_whole(set)) return count;
    double estimate = (count - 1) * scale_of(set->ceiling);
    return estimate > count ? estimate : count + 1;
}

LavSetOverlap lav_value_set_overlap(const LavValueSet *left, const LavValueSet *right) {
    uint64_t ceiling = left->ceiling < right->ceiling ? left->ceiling : right->ceiling;
    LavSetOverlap overlap = {.scale = scale_of(ceiling)};
    for (size_t i = 0; i < left->kept.capacity; i++) {
        uint64_t hash = left->kept.slots[i];
        if (!hash || hash > ceiling) continue;
        overlap.left++;
        overlap.shared += lav_hash_set_has(&right->kept, hash);
    }
    for (size_t i = 0; i < right->kept.capacity; i++)
        overlap.right += right->kept.slots[i] && right->kept.slots[i] <= ceiling;
    return overlap;
}
