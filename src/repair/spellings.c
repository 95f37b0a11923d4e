/* An index from shingles to the values that have them. A search reads the lists of the text's rarest shingles, and
 * takes the values that are in most. */
#include "repair/spellings.h"

#include "base/heap.h"
#include "sketch/mix.h"
#include "sketch/shingle.h"

enum {
    LONGEST_INDEXED = 200,
    MOST_READ = 3000,     /* entries of lists, in one search */
    SPOILT_BY_A_SLIP = 4, /* shingles */
};

struct LavSpellings {
    LavArena *arena;
    LAV_VEC(uint32_t) values;
    uint32_t mask, *starts, *entries; /* lists by a shingle's hash, of indexes into `values` */
    uint8_t *hits;                    /* for each of `values`; zero between searches */
    LavBuf normalised;
};

typedef struct {
    uint32_t items[LONGEST_INDEXED + 1];
    size_t count;
} Lists;

static void find_lists(LavSpellings *s, LavStr text, Lists *out) {
    s->normalised.length = 0;
    lav_normalise(&s->normalised, text);
    LavStr normalised = lav_buf_str(&s->normalised);
    if (s->normalised.failed) lav_arena_fail(s->arena);
    if (normalised.length > LONGEST_INDEXED) normalised.length = LONGEST_INDEXED;
    out->count = lav_shingles(normalised, out->items);
    for (size_t i = 0; i < out->count; i++) out->items[i] = (uint32_t)lav_mix(out->items[i]) & s->mask;
}

static void build_index(LavSpellings *s, const LavFrame *frame, uint32_t column) {
    enum { LISTS_PER_VALUE = 8, MOST_LISTS = 1 << 20 };
    Lists lists;
    while (s->mask + 1 < MOST_LISTS && s->mask < LISTS_PER_VALUE * s->values.count) s->mask = 2 * s->mask + 1;
    if (!(s->starts = LAV_LARGE_ARRAY(s->arena, uint32_t, s->mask + 2))) return;
    LAV_EACH (value, s->values) {
        find_lists(s, lav_frame_value(frame, column, value), &lists);
        LAV_EACH (list, lists) s->starts[list]++;
    }
    for (uint32_t i = 0; i <= s->mask; i++) s->starts[i + 1] += s->starts[i];
    s->entries = LAV_LARGE_ARRAY(s->arena, uint32_t, s->starts[s->mask]);
    s->hits = LAV_LARGE_ARRAY(s->arena, uint8_t, s->values.count);
    LAV_EACH (value, s->values) {
        find_lists(s, lav_frame_value(frame, column, value), &lists);
        if (lav_arena_failed(s->arena)) return;
        LAV_EACH (list, lists) s->entries[--s->starts[list]] = (uint32_t)value_index;
    }
}

LavSpellings *lav_spellings_new(LavArena *arena, const LavFrame *frame, uint32_t column, const uint32_t *counts,
                                uint32_t fewest) {
    LavSpellings *s = LAV_NEW(arena, LavSpellings);
    if (!s || !lav_own_buf(arena, &s->normalised)) return NULL;
    s->arena = arena;
    for (uint32_t value = LAV_BLANK + 1; value < lav_frame_values(frame, column); value++)
        if (counts[value] >= fewest) LAV_PUSH(arena, &s->values, value);
    if (s->values.count > LAV_MOST_NEAR) build_index(s, frame, column);
    return lav_arena_failed(arena) ? NULL : s;
}

static uint32_t length_of(const LavSpellings *s, uint32_t list) {
    return s->starts[list + 1] - s->starts[list];
}

static void sort_by_length(const LavSpellings *s, Lists *lists) {
    for (size_t i = 1, j; i < lists->count; i++) {
        uint32_t list = lists->items[i];
        for (j = i; j && length_of(s, lists->items[j - 1]) > length_of(s, list); j--)
            lists->items[j] = lists->items[j - 1];
        lists->items[j] = list;
    }
}

typedef struct {
    uint32_t items[MOST_READ];
    size_t count;
    int most_hits;
} Met;

static void read_lists(LavSpellings *s, const Lists *lists, Met *met) {
    size_t read = 0;
    LAV_EACH (list, *lists) {
        if ((read += length_of(s, list)) > MOST_READ) return;
        for (const uint32_t *at = s->entries + s->starts[list]; at < s->entries + s->starts[list + 1]; at++) {
            if (!s->hits[*at]) met->items[met->count++] = *at;
            s->hits[*at] += s->hits[*at] < UINT8_MAX;
            if (s->hits[*at] > met->most_hits) met->most_hits = s->hits[*at];
        }
    }
}

size_t lav_spellings_near(LavSpellings *s, LavStr text, uint32_t out[static LAV_MOST_NEAR]) {
    size_t count = 0;
    if (!s->entries) {
        LAV_EACH (value, s->values) out[count++] = value;
        return count;
    }
    Lists lists;
    Met met;
    met.count = met.most_hits = 0;
    find_lists(s, text, &lists);
    sort_by_length(s, &lists);
    read_lists(s, &lists, &met);
    for (int hits = met.most_hits; hits > 0 && hits > met.most_hits - SPOILT_BY_A_SLIP; hits--)
        for (size_t i = 0; i < met.count && count < LAV_MOST_NEAR; i++)
            if (s->hits[met.items[i]] == hits) out[count++] = s->values.items[met.items[i]];
    LAV_EACH (index, met) s->hits[index] = 0;
    return count;
}
