#include "wrangle/steps/census.h"

#include <math.h>

#include "base/heap.h"
#include "sketch/shingle.h"

enum { LONGEST_COMPARED = 120 };

#define MUCH_RARER 1.0 /* in bits */

LavStatus lav_pool_census(const LavPool *pool, LavPoolCensus *out) {
    const LavFiring *f = pool->f;
    size_t width = pool->columns.count, cells = pool->count * width;
    *out =
        (LavPoolCensus){pool, LAV_LARGE_ARRAY(f->arena, LavSymbol, cells), LAV_LARGE_ARRAY(f->arena, uint32_t, cells)};
    LAV_TRY(lav_firing_status(f));
    for (size_t cell = 0; cell < cells; cell++) out->folded[cell] = lav_folded(f, pool->cells[cell]);
    uint32_t *tally = LAV_LARGE_ARRAY(f->arena, uint32_t, lav_symbol_count(f->in->symbols));
    LAV_TRY(lav_firing_status(f));
    LAV_EACH (table, pool->tables) {
        for (size_t column = 0; column < width; column++) {
            size_t first = table->first * width + column, end = table->end * width;
            for (size_t cell = first; cell < end; cell += width) tally[out->folded[cell]]++;
            for (size_t cell = first; cell < end; cell += width) out->counts[cell] = tally[out->folded[cell]];
            for (size_t cell = first; cell < end; cell += width) tally[out->folded[cell]] = 0;
        }
    }
    return LAV_OK;
}

static double size_around(const LavPool *pool, uint32_t record) {
    return pool->table_of[record]->end - pool->table_of[record]->first;
}

double lav_rarity_of(const LavPoolCensus *census, uint32_t record, size_t column) {
    return log2(size_around(census->pool, record) / census->counts[record * census->pool->columns.count + column]);
}

/* Spellings */

/* -1 if they differ in their digits, and otherwise how many each has. */
static int common_digits(const char *a, const char *b) {
    for (int count = 0;; count++, a++, b++) {
        a += strcspn(a, "0123456789");
        b += strcspn(b, "0123456789");
        if (*a != *b) return -1;
        if (!*a) return count;
    }
}

static size_t shingles_of(LavStr text, uint32_t out[static LONGEST_COMPARED + 1]) {
    return lav_shingles((LavStr){text.data, text.length < LONGEST_COMPARED ? text.length : LONGEST_COMPARED}, out);
}

/* They have the same digits; and one is just those, or half of the shorter one's shingles are in the other. */
static bool are_spellings(LavStr a, LavStr b) {
    if (a.length > b.length) return are_spellings(b, a);
    int digits = common_digits(a.data, b.data);
    if (digits < 0 || (size_t)digits == a.length) return digits >= 0;
    uint32_t ours[LONGEST_COMPARED + 1], theirs[LONGEST_COMPARED + 1];
    size_t count = shingles_of(a, ours), their_count = shingles_of(b, theirs), shared = 0;
    for (size_t i = 0; i < count; i++) {
        size_t j = 0;
        while (j < their_count && theirs[j] != ours[i]) j++;
        shared += j < their_count;
    }
    return 2 * shared >= count;
}

bool lav_is_convincing(const LavPoolCensus *census, uint32_t a, uint32_t b) {
    const LavPool *pool = census->pool;
    size_t width = pool->columns.count, agreements = 0, conflicts = 0;
    uint32_t in_larger = size_around(pool, a) > size_around(pool, b) ? a : b;
    double bits = 0, rarest_shared = 0, rarest_conflict = 0;
    for (size_t column = 0; column < width; column++) {
        LavSymbol ours = census->folded[a * width + column], theirs = census->folded[b * width + column];
        if (!ours || !theirs) continue;
        double rarity = lav_rarity_of(census, in_larger, column);
        if (ours == theirs || are_spellings(lav_str_of(pool->f, ours), lav_str_of(pool->f, theirs))) {
            if (ours != theirs) rarity = fmin(rarity, lav_rarity_of(census, a + b - in_larger, column)) / 2;
            agreements++;
            bits += rarity;
            rarest_shared = fmax(rarest_shared, ours == theirs ? rarity : 2 * rarity);
        } else {
            conflicts++;
            rarest_conflict = fmax(rarest_conflict, rarity);
        }
    }
    return bits >= log2(size_around(pool, in_larger)) && agreements > conflicts &&
           rarest_conflict <= rarest_shared + MUCH_RARER;
}
