#include "sketch/tally.h"

/* The hash's slot, or the free one where it belongs. */
static uint32_t *probe(const LavTextTally *tally, uint64_t hash) {
    for (size_t i = hash;; i++) {
        uint32_t *slot = &tally->slots[i & (tally->slot_count - 1)];
        if (!*slot || tally->counters.items[*slot - 1].hash == hash) return slot;
    }
}

static void fill_slots(LavTextTally *tally) {
    LAV_EACH (counter, tally->counters) *probe(tally, counter.hash) = (uint32_t)counter_index + 1;
}

/* A probe that passes a slot must look at its counter, so most are kept free. */
static bool make_slot(LavArena *arena, LavTextTally *tally) {
    if (tally->counters.count < tally->slot_count / 4) return true;
    size_t more = tally->slot_count ? tally->slot_count * 2 : 16;
    uint32_t *slots = LAV_NEW_ARRAY(arena, uint32_t, more);
    if (!slots) return false;
    tally->slots = slots;
    tally->slot_count = more;
    fill_slots(tally);
    return true;
}

static bool make_room(LavArena *arena, LavTextTally *tally, size_t length) {
    if (tally->room - tally->bytes > length) return true;
    size_t room = 2 * tally->room + length + 1;
    char *texts = lav_alloc_text(arena, room);
    if (!texts) return false;
    if (tally->bytes) memcpy(texts, tally->texts, tally->bytes);
    tally->texts = texts;
    tally->room = room;
    return true;
}

LavCounter *lav_text_tally_counter(LavArena *arena, LavTextTally *tally, uint64_t hash, LavStr text) {
    if (!make_slot(arena, tally)) return NULL;
    uint32_t *slot = probe(tally, hash);
    if (!*slot) {
        LavCounter counter = {.hash = hash, .start = tally->bytes, .length = text.length};
        if (!make_room(arena, tally, text.length) || !LAV_PUSH(arena, &tally->counters, counter)) return NULL;
        if (text.length) memcpy(tally->texts + tally->bytes, text.data, text.length);
        tally->bytes += text.length;
        *slot = (uint32_t)tally->counters.count;
    }
    return &tally->counters.items[*slot - 1];
}

LavCounter *lav_text_tally_find(const LavTextTally *tally, uint64_t hash) {
    uint32_t slot = tally->slot_count ? *probe(tally, hash) : 0;
    return slot ? &tally->counters.items[slot - 1] : NULL;
}

void lav_text_tally_drop(LavTextTally *tally, uint64_t floor) {
    size_t kept = 0;
    tally->bytes = 0;
    LAV_EACH (counter, tally->counters) {
        if (counter.count + counter.slack <= floor) continue;
        memmove(tally->texts + tally->bytes, tally->texts + counter.start, counter.length);
        counter.start = tally->bytes;
        tally->bytes += counter.length;
        tally->counters.items[kept++] = counter;
    }
    tally->counters.count = kept;
    if (!tally->slots) return;
    memset(tally->slots, 0, tally->slot_count * sizeof *tally->slots);
    fill_slots(tally);
}
