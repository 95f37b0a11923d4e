#include "stream/join/sets/edit.h"

#include <utf8proc.h>

#include "sketch/sort.h"
#include "term/cursor.h"

enum { CODE_BITS = 21, CODE_MASK = (1 << CODE_BITS) - 1, END_MARK = 0x110000 };

LavCharacters lav_characters_of(LavArena *arena, LavStr text) {
    int32_t *codes = LAV_NEW_ARRAY(arena, int32_t, text.length);
    size_t count = 0;
    while (codes && text.length) {
        int32_t *code = &codes[count++];
        *code = (unsigned char)*text.data;
        ptrdiff_t length =
            *code < 0x80 ? 1 : utf8proc_iterate((const uint8_t *)text.data, (ptrdiff_t)text.length, code);
        lav_take(&text, length > 0 ? (size_t)length : 1);
    }
    return (LavCharacters){codes, count};
}

LavStr *lav_grams_of(LavArena *arena, LavCharacters text, unsigned q) {
    typedef struct {
        uint64_t codes, repeat;
    } Gram;
    size_t count = text.count + q - 1;
    uint64_t *runs = LAV_NEW_ARRAY(arena, uint64_t, 2 * count), run = 0;
    Gram *grams = LAV_NEW_ARRAY(arena, Gram, count);
    LavStr *texts = LAV_NEW_ARRAY(arena, LavStr, count);
    if (!runs || !grams || !texts) return NULL;
    uint64_t mask = CODE_MASK;
    for (unsigned i = 1; i < q; i++) run = run << CODE_BITS | END_MARK, mask = mask << CODE_BITS | CODE_MASK;
    for (size_t i = 0; i < count; i++) {
        run = run << CODE_BITS | (uint32_t)(i < text.count ? text.codes[i] : END_MARK);
        runs[i] = run &= mask;
    }
    lav_sort_keys(runs, runs + count, count);
    for (size_t i = 0; i < count; i++) {
        grams[i] = (Gram){runs[i], i && runs[i] == runs[i - 1] ? grams[i - 1].repeat + 1 : 0};
        texts[i] = (LavStr){(const char *)&grams[i], sizeof *grams};
    }
    return texts;
}

static uint32_t least_of(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

/* Only the diagonals within `most` of the main one count (Ukkonen). row[d] is for a's first i and b's first
 * i + d - most. */
uint32_t lav_edits_within(LavCharacters a, LavCharacters b, uint32_t most, uint32_t *row) {
    uint32_t beyond = most + 1, width = 2 * most + 1;
    if (a.count > b.count + most || b.count > a.count + most) return beyond;
    for (uint32_t d = 0; d <= width; d++) row[d] = d < most ? beyond : d - most;
    for (size_t i = 1; i <= a.count; i++) {
        uint32_t left = beyond, best = beyond;
        for (uint32_t d = i < most ? most - (uint32_t)i : 0; d < width && i + d - most <= b.count; d++) {
            size_t j = i + d - most;
            uint32_t replaced = j ? row[d] + (a.codes[i - 1] != b.codes[j - 1]) : beyond;
            row[d] = left = least_of(least_of(replaced, beyond), least_of(row[d + 1], left) + 1);
            best = least_of(best, left);
        }
        if (best > most) return beyond;
    }
    return row[b.count + most - a.count];
}
