#include "wrangle/steps/census.h"

#include <math.h>

#include "align/words.h"
#include "base/heap.h"
#include "sketch/shingle.h"
#include "term/spelling.h"
#include "wrangle/raw.h"

enum { SHORTEST_PROSE = 16, LONGEST_COMPARED = 120 };

typedef enum { SAME, ALIKE, UNTELLING, CONFLICTING } Likeness;

#define NEARLY_ALL_SHINGLES 0.65
#define MOST_SHINGLES 0.5
#define MANY_SHINGLES 0.3
#define SOME_REPEATS 0.2
#define MOSTLY 0.75
#define CONFLICT_BITS 3.0 /* as if one value in eight were wrong */
#define MUCH_FINER 1.0    /* in bits */

/* A column whose values seldom repeat shows nothing. `firsts` is zero for each symbol, before and after. */
static bool implies(const LavPoolCensus *census, const LavPoolTable *table, size_t from, size_t to, LavSymbol *firsts) {
    size_t width = census->pool->columns.count;
    const LavSymbol *start = census->folded + table->first * width, *end = census->folded + table->end * width;
    double present = 0, repeats = 0, agreeing = 0;
    for (const LavSymbol *row = start; row < end; row += width) {
        if (!row[from] || !row[to]) continue;
        present++;
        repeats += firsts[row[from]] != LAV_EMPTY_SYMBOL;
        agreeing += firsts[row[from]] == row[to];
        if (!firsts[row[from]]) firsts[row[from]] = row[to];
    }
    for (const LavSymbol *row = start; row < end; row += width) firsts[row[from]] = LAV_EMPTY_SYMBOL;
    return repeats > SOME_REPEATS * present && agreeing >= MOSTLY * repeats;
}

LavStatus lav_pool_census(const LavPool *pool, LavPoolCensus *out) {
    const LavFiring *f = pool->f;
    size_t width = pool->columns.count, cells = pool->count * width, places = pool->tables.count * width;
    *out = (LavPoolCensus){pool,
                           LAV_LARGE_ARRAY(f->arena, LavSymbol, cells),
                           LAV_LARGE_ARRAY(f->arena, uint32_t, cells),
                           LAV_NEW_ARRAY(f->arena, double, places),
                           LAV_NEW_ARRAY(f->arena, bool, places),
                           LAV_NEW_ARRAY(f->arena, bool, places *width)};
    LAV_TRY(lav_firing_status(f));
    for (size_t cell = 0; cell < cells; cell++)
        out->folded[cell] =
            lav_says_nothing(f, pool->cells[cell]) ? LAV_EMPTY_SYMBOL : lav_folded(f, pool->cells[cell]);
    uint32_t *tally = LAV_LARGE_ARRAY(f->arena, uint32_t, lav_symbol_count(f->in->symbols));
    LAV_TRY(lav_firing_status(f));
    LAV_EACH (table, pool->tables) {
        for (size_t column = 0; column < width; column++) {
            size_t first = table->first * width + column, end = table->end * width;
            LavSpread spread = lav_spread_of(f, out->folded + first, table->end - table->first, width);
            out->varieties[table_index * width + column] = log2((double)spread.distinct + 1);
            out->is_unique[table_index * width + column] = lav_is_nearly_unique(spread);
            for (size_t cell = first; cell < end; cell += width) tally[out->folded[cell]]++;
            for (size_t cell = first; cell < end; cell += width) out->counts[cell] = tally[out->folded[cell]];
            for (size_t cell = first; cell < end; cell += width) tally[out->folded[cell]] = 0;
            for (size_t other = 0; other < width; other++)
                out->implies[(table_index * width + column) * width + other] =
                    other != column && implies(out, table, column, other, tally);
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
static Likeness likeness_of(LavStr a, LavStr b, bool have_words) {
    if (a.length > b.length) return likeness_of(b, a, have_words);
    if (lav_str_equal(a, b)) return SAME;
    bool is_number = !a.data[strspn(a.data, DIGITS)];
    if (are_same_in(a.data, b.data, true) &&
        (is_number || overlap_of(a, b) >= (have_words ? MOST_SHINGLES : NEARLY_ALL_SHINGLES)))
        return ALIKE;
    if (!have_words || b.length < SHORTEST_PROSE || is_number || are_same_in(a.data, b.data, false)) return CONFLICTING;
    return overlap_of(a, b) >= MANY_SHINGLES ? ALIKE : UNTELLING;
}

static LavStr text_at(const LavPool *pool, uint32_t record, size_t column) {
    return lav_str_of(pool->f, lav_pool_row(pool, record)[column]);
}

static LavStr folded_at(const LavPoolCensus *census, uint32_t record, size_t column) {
    return lav_str_of(census->pool->f, census->folded[record * census->pool->columns.count + column]);
}

static Likeness likeness_in(const LavPoolCensus *census, uint32_t a, uint32_t b, size_t column) {
    LavStr ours = folded_at(census, a, column), theirs = folded_at(census, b, column);
    bool have_words =
        strchr(text_at(census->pool, a, column).data, ' ') || strchr(text_at(census->pool, b, column).data, ' ');
    return ours.length && theirs.length ? likeness_of(ours, theirs, have_words) : UNTELLING;
}

bool lav_records_conflict(const LavPoolCensus *census, uint32_t a, uint32_t b, size_t column) {
    return likeness_in(census, a, b, column) == CONFLICTING;
}

bool lav_are_other_occasions(const LavPoolCensus *census, uint32_t a, uint32_t b, size_t column) {
    const LavPool *pool = census->pool;
    LavArena *arena = pool->f->arena;
    if (!lav_records_conflict(census, a, b, column)) return false;
    LavReadings ours = lav_date_readings(arena, text_at(pool, a, column)),
                theirs = lav_date_readings(arena, text_at(pool, b, column));
    for (unsigned i = 0; i < LAV_CONVENTIONS; i++)
        for (unsigned j = 0; j < LAV_CONVENTIONS; j++)
            if (ours.valid >> i & 1 && theirs.valid >> j & 1 && lav_str_equal(ours.texts[i], theirs.texts[j]))
                return false;
    if (ours.valid && theirs.valid) return true;
    const char *word = lav_last_word(lav_words(arena, lav_text_of(pool->f, pool->columns.items[column].name)));
    return lav_word_is_in(word, "id key ref no number year quarter month week day period season") &&
           are_same_in(folded_at(census, a, column).data, folded_at(census, b, column).data, false);
}

/* The columns in which two records agree, or those in which they conflict. */
typedef struct {
    size_t count, unique;
    double bits, finest;
} Tally;

bool lav_is_convincing(const LavPoolCensus *census, uint32_t a, uint32_t b) {
    const LavPool *pool = census->pool;
    uint32_t in_larger = size_around(pool, a) > size_around(pool, b) ? a : b, in_smaller = a + b - in_larger;
    Tally agreed = {0}, conflicting = {0};
    for (size_t column = 0; column < pool->columns.count; column++) {
        Likeness likeness = likeness_in(census, a, b, column);
        if (likeness == UNTELLING) continue;
        Tally *tally = likeness == CONFLICTING ? &conflicting : &agreed;
        size_t place = pool->table_of[in_larger]->index * pool->columns.count + column;
        double rarity = lav_rarity_of(census, in_larger, column);
        if (likeness != SAME) rarity = fmin(rarity, lav_rarity_of(census, in_smaller, column)); /* a slip is rare too */
        tally->count++;
        tally->unique += census->is_unique[place];
        tally->bits += rarity;
        tally->finest = fmax(tally->finest, census->varieties[place]);
    }
    return agreed.count && agreed.bits >= log2(size_around(pool, in_smaller)) && /* 1 */
           conflicting.count <= agreed.count &&                                  /* 2 */
           conflicting.finest <= agreed.finest + MUCH_FINER &&                   /* 3 */
           (conflicting.unique < 2 || conflicting.unique < agreed.unique);       /* 4 */
}

/* Of two columns that imply each other, the first counts. */
static bool is_implied(const LavPoolCensus *census, uint32_t a, uint32_t b, size_t column) {
    size_t width = census->pool->columns.count;
    const bool *implies = census->implies + census->pool->table_of[a]->index * width * width;
    for (size_t other = 0; other < width; other++)
        if (implies[other * width + column] && (other < column || !implies[column * width + other]) &&
            likeness_in(census, a, b, other) <= ALIKE)
            return true;
    return false;
}

double lav_pair_margin(const LavPoolCensus *census, uint32_t a, uint32_t b) {
    if (size_around(census->pool, a) < size_around(census->pool, b)) return lav_pair_margin(census, b, a);
    double bits = -log2(size_around(census->pool, a));
    for (size_t column = 0; column < census->pool->columns.count; column++) {
        Likeness likeness = likeness_in(census, a, b, column);
        if (likeness == CONFLICTING) bits -= CONFLICT_BITS;
        if (likeness <= ALIKE && !is_implied(census, a, b, column)) bits += lav_rarity_of(census, a, column);
    }
    return bits;
}
