#include "sample/numbering.h"

#include "base/block.h"
#include "base/heap.h"
#include "base/map.h"

enum { FIRST_SLOTS = 64 };

bool lav_numbering_own(LavArena *arena, LavNumbering *numbering) {
    return lav_packed_own(arena, &numbering->keys) && LAV_OWN_HEAP(arena, &numbering->slots) &&
           lav_own_buf(arena, &numbering->key);
}

LavNumbering *lav_numbering_new(LavArena *arena) {
    LavNumbering *numbering = LAV_NEW(arena, LavNumbering);
    return numbering && lav_numbering_own(arena, numbering) ? numbering : NULL;
}

static uint32_t hash_of(LavStr key) {
    return (uint32_t)lav_hash(0, key);
}

/* The key's slot, or the free one where it belongs. */
static uint64_t *slot_of(const LavNumbering *numbering, uint32_t hash, LavStr key) {
    size_t mask = numbering->slots.count - 1;
    for (size_t at = hash & mask;; at = (at + 1) & mask) {
        uint64_t *slot = &numbering->slots.items[at];
        if (!*slot) return slot;
        if (*slot >> 32 == hash && lav_str_equal(key, lav_packed_row(&numbering->keys, (uint32_t)*slot - 1)))
            return slot;
    }
}

static bool grow(LavNumbering *numbering) {
    size_t count = numbering->slots.count ? 2 * numbering->slots.count : FIRST_SLOTS;
    uint64_t *slots = LAV_HEAP_ARRAY(uint64_t, count);
    if (!slots) return false;
    LAV_EACH (slot, numbering->slots) {
        if (!slot) continue;
        size_t at = slot >> 32 & (count - 1);
        while (slots[at]) at = (at + 1) & (count - 1);
        slots[at] = slot;
    }
    free(numbering->slots.items);
    numbering->slots.items = slots;
    numbering->slots.count = count;
    return true;
}

static LavStatus number_hashed(LavNumbering *numbering, LavStr key, uint32_t hash, uint32_t *out, LavError **err) {
    LavPackedRows *keys = &numbering->keys;
    size_t count = keys->ends.count;
    if (2 * count >= numbering->slots.count && !grow(numbering)) return lav_fail_nomem(err);
    uint64_t *slot = slot_of(numbering, hash, key);
    if (!*slot) {
        lav_buf_add(&keys->bytes, key);
        LAV_TRY(lav_packed_end_row(keys, err));
        *slot = (uint64_t)hash << 32 | (count + 1);
    }
    *out = (uint32_t)*slot - 1;
    return LAV_OK;
}

LavStatus lav_number(LavNumbering *numbering, LavStr key, uint32_t *out, LavError **err) {
    return number_hashed(numbering, key, hash_of(key), out, err);
}

LavStatus lav_number_written(LavNumbering *numbering, uint32_t *out, LavError **err) {
    LavStr key = lav_buf_str(&numbering->key);
    numbering->key.length = 0;
    return numbering->key.failed ? lav_fail_nomem(err) : lav_number(numbering, key, out, err);
}

/* Most of a look-up is waiting for memory three times: for the slot, for where its key lies, and for that. Asking for
 * those of many keys before any is needed lets the waits overlap. GCC drops a call that only does that. */
LAV_INLINE void prefetch(const LavNumbering *numbering, const uint32_t *hashes, size_t count) {
    const uint64_t *slots = numbering->slots.items;
    const size_t *ends = numbering->keys.ends.items, mask = numbering->slots.count - 1;
    for (size_t i = 0; i < count; i++) __builtin_prefetch(&slots[hashes[i] & mask]);
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < count; i++) {
            uint64_t slot = slots[hashes[i] & mask];
            if (!slot) continue;
            const size_t *end = &ends[(uint32_t)slot - 1];
            __builtin_prefetch(round ? (const void *)(numbering->keys.bytes.data + *end) : end);
        }
    }
}

LavStatus lav_number_each(LavNumbering *numbering, const LavPackedRows *keys, uint32_t *out, size_t stride,
                          LavError **err) {
    uint32_t hashes[LAV_NUMBERED_AT_ONCE];
    size_t count = keys->ends.count;
    for (size_t i = 0; i < count; i++) hashes[i] = hash_of(lav_packed_row(keys, i));
    if (numbering->slots.count) prefetch(numbering, hashes, count);
    for (size_t i = 0; i < count; i++)
        LAV_TRY(number_hashed(numbering, lav_packed_row(keys, i), hashes[i], &out[i * stride], err));
    return LAV_OK;
}

uint32_t lav_number_of(const LavNumbering *numbering, LavStr key) {
    if (!numbering->slots.count) return LAV_UNNUMBERED;
    uint64_t slot = *slot_of(numbering, hash_of(key), key);
    return slot ? (uint32_t)slot - 1 : LAV_UNNUMBERED;
}
