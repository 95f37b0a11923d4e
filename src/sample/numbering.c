#include "sample/numbering.h"

#include "base/heap.h"
#include "base/map.h"

enum { FIRST_SLOTS = 64 };

bool lav_numbering_own(LavArena *arena, LavNumbering *numbering) {
    return lav_packed_own(arena, &numbering->keys) && LAV_OWN_HEAP(arena, &numbering->slots);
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

LavStatus lav_number_written(LavNumbering *numbering, uint32_t *out, LavError **err) {
    LavPackedRows *keys = &numbering->keys;
    size_t count = keys->ends.count, start = count ? keys->ends.items[count - 1] : 0;
    if (keys->bytes.failed || (2 * count >= numbering->slots.count && !grow(numbering))) return lav_fail_nomem(err);
    LavStr key = {keys->bytes.data ? keys->bytes.data + start : "", keys->bytes.length - start};
    uint32_t hash = (uint32_t)lav_hash(0, key);
    uint64_t *slot = slot_of(numbering, hash, key);
    if (*slot) {
        keys->bytes.length = start;
    } else {
        LAV_TRY(lav_packed_end_row(keys, err));
        *slot = (uint64_t)hash << 32 | (count + 1);
    }
    *out = (uint32_t)*slot - 1;
    return LAV_OK;
}

uint32_t lav_number_of(const LavNumbering *numbering, LavStr key) {
    if (!numbering->slots.count) return LAV_UNNUMBERED;
    uint64_t slot = *slot_of(numbering, (uint32_t)lav_hash(0, key), key);
    return slot ? (uint32_t)slot - 1 : LAV_UNNUMBERED;
}
