#include "wrangle/steps/census.h"

#include <math.h>

#include "base/heap.h"
#include "sketch/shingle.h"

enum { SHORTEST_PROSE = 16, LONGEST_COMPARED = 120 };

typedef enum { SAME, ALIKE, UNTELLING, CONFLICTING } Likeness;

#define MOST_SHINGLES 0.5
#define MANY_SHINGLES 0.3
#define MUCH_FINER 1.0 /* in bits */

LavStatus lav_pool_census(const LavPool *pool, LavPoolCensus *out) {
    const LavFiring *f = pool->f;
    size_t width = pool->columns.count, cells = pool->count * width;
    *out =
        (LavPoolCensus){pool, LAV_LARGE_ARRAY(f->arena, LavSymbol, cells), LAV_LARGE_ARRAY(f->arena, uint32_t, cells),
                        LAV_NEW_ARRAY(f->arena, double, pool->tables.count *width)};
    LAV_TRY(lav_firing_status(f));
    for (size_t cell = 0; cell < cells; cell++) out->folded[cell] = lav_folded(f, pool->cells[cell]);
    uint32_t *tally = LAV_LARGE_ARRAY(f->arena, uint32_t, lav_symbol_count(f->in->symbols));
    LAV_TRY(lav_firing_status(f));
    LAV_EACH (table, pool->tables) {
        for (size_t column = 0; column < width; column++) {
            size_t first = table->first * width + column, end = table->end * width;
            double distinct = 0;
            for (size_t cell = first; cell < end; cell += width) distinct += !tally[out->folded[cell]]++;
            out->varieties[table_index * width + column] = log2(distinct + 1);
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

/* Two values */

#define DIGITS "0123456789"

/* Whether they are the same in their digits, or else in all that is no digit. */
static bool are_same_in(const char *a, const char *b, bool digits) {
    for (;; a++, b++) {
        a += digits ? strcspn(a, DIGITS) : strspn(a, DIGITS);
        b += digits ? strcspn(b, DIGITS) : strspn(b, DIGITS);
        if (*a != *b || !*a) return *a == *b;
    }
}

static size_t shingles_of(LavStr text, uint32_t out[static LONGEST_COMPARED + 1]) {
    return lav_shingles((LavStr){text.data, text.length < LONGEST_COMPARED ? text.length : LONGEST_COMPARED}, out);
}

/* The share of the first one's shingles that the second has. */
static double overlap_of(LavStr a, LavStr b) {
    uint32_t ours[LONGEST_COMPARED + 1], theirs[LONGEST_COMPARED + 1];
    size_t count = shingles_of(a, ours), their_count = shingles_of(b, theirs), shared = 0;
    for (size_t i = 0; i < count; i++) {
        size_t j = 0;
        while (j < their_count && theirs[j] != ours[i]) j++;
        shared += j < their_count;
    }
    return (double)shared / (double)count;
}

/* Two writers seldom word a title alike, so prose that differs is left to the aligner, unless only its numbers do. */
static Likeness likeness_of(LavStr a, LavStr b) {
    if (a.length > b.length) return likeness_of(b, a);
    if (lav_str_equal(a, b)) return SAME;
    bool is_number = !a.data[strspn(a.data, DIGITS)];
    if (are_same_in(a.data, b.data, true) && (is_number || overlap_of(a, b) >= MOST_SHINGLES)) return ALIKE;
    if (b.length < SHORTEST_PROSE || is_number || are_same_in(a.data, b.data, false)) return CONFLICTING;
    return overlap_of(a, b) >= MANY_SHINGLES ? ALIKE : UNTELLING;
}

bool lav_is_convincing(const LavPoolCensus *census, uint32_t a, uint32_t b) {
    const LavPool *pool = census->pool;
    size_t width = pool->columns.count, agreements = 0, conflicts = 0;
    uint32_t in_larger = size_around(pool, a) > size_around(pool, b) ? a : b, in_smaller = a + b - in_larger;
    double bits = 0, finest_agreement = 0, finest_conflict = 0;
    for (size_t column = 0; column < width; column++) {
        LavSymbol ours = census->folded[a * width + column], theirs = census->folded[b * width + column];
        Likeness likeness =
            ours && theirs ? likeness_of(lav_str_of(pool->f, ours), lav_str_of(pool->f, theirs)) : UNTELLING;
        if (likeness == UNTELLING) continue;
        double rarity = lav_rarity_of(census, in_larger, column);
        double variety = census->varieties[pool->table_of[in_larger]->index * width + column];
        if (likeness == CONFLICTING) {
            conflicts++;
            finest_conflict = fmax(finest_conflict, variety);
            continue;
        }
        if (likeness != SAME) rarity = fmin(rarity, lav_rarity_of(census, in_smaller, column)); /* a slip is rare too */
        agreements++;
        bits += rarity;
        finest_agreement = fmax(finest_agreement, variety);
    }
    return agreements && bits >= log2(size_around(pool, in_smaller)) && agreements >= conflicts &&
           finest_conflict <= finest_agreement + MUCH_FINER;
}
