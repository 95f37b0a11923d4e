#include "align/summary.h"

#include <math.h>

#include "sketch/mix.h"
#include "sketch/shingle.h"
#include "term/cursor.h"
#include "term/moment.h"
#include "term/real.h"

enum { LONGEST_TEXT = 256, PATTERN_LENGTH = 6, LONGEST_DIGITS = 12, NEIGHBOURS = 4 };

#define NEARLY_ALL 0.9

typedef struct {
    uint64_t hash, count;
    LavStr text; /* normalised, and cut */
    uint64_t pattern;
    double number; /* NaN if it is no quantity */
    double unit;   /* of its last digit that is not zero */
} Value;

/* Taking values */

static double quantity_of(LavStr text) {
    double number;
    LavMoment moment;
    if (lav_real_read(text, LAV_TYPE_DOUBLE, &number)) return isfinite(number) ? number : NAN;
    bool is_moment =
        lav_moment_read(text, LAV_TYPE_DATE, &moment) || lav_moment_read(text, LAV_TYPE_DATE_TIME, &moment);
    return is_moment ? (double)lav_moment_to_unix(&moment) : NAN;
}

/* 100 for 2500, and 0.1 for 33.6; 0 for other text. */
static double unit_of(LavStr normal) {
    lav_take_char(&normal, '-');
    LavStr whole = lav_take_while(&normal, lav_ascii_is_digit);
    if (lav_take_char(&normal, '.')) return pow(10, -(double)normal.length);
    double unit = !normal.length;
    while (whole.length > 1 && whole.data[--whole.length] == '0') unit *= 10;
    return unit;
}

static bool is_in_word(char c) {
    return lav_ascii_is_letter(c) || c & 0x80;
}

/* How it begins: with words, runs of so many digits, and marks. A fraction's length doesn't count. */
static uint64_t pattern_of(LavStr text) {
    uint64_t pattern = 0, last = 0;
    for (size_t i = 0; i < PATTERN_LENGTH && text.length; i++) {
        size_t digits = lav_take_while(&text, lav_ascii_is_digit).length;
        if (digits) {
            last = last == '.' ? 1 : digits < LONGEST_DIGITS ? digits : LONGEST_DIGITS;
        } else {
            last = lav_take_while(&text, is_in_word).length ? 'a' : (unsigned char)lav_take(&text, 1).data[0];
        }
        pattern = pattern << 8 | last;
    }
    return lav_mix(pattern);
}

static const Value *new_value(LavArena *arena, uint64_t hash, LavStr text, LavStr normal) {
    Value value = {.hash = hash, .count = 1, .number = quantity_of(text), .unit = unit_of(normal)};
    value.pattern = pattern_of(value.unit ? normal : text);
    value.text =
        lav_str_copy(arena, (LavStr){normal.data, normal.length < LONGEST_TEXT ? normal.length : LONGEST_TEXT});
    return value.text.data ? lav_memdup(arena, &value, sizeof value) : NULL;
}

LavSighting lav_summariser_add(LavArena *arena, LavSummariser *summariser, LavBuf *scratch, LavStr text) {
    scratch->length = 0;
    lav_normalise(scratch, text);
    if (scratch->failed) lav_arena_fail(arena);
    if (!scratch->length) return (LavSighting){0};
    LavStr normal = {scratch->data, scratch->length};
    uint64_t hash = lav_hash(summariser->seed, normal) | LAV_MOST_TELLING;
    if (!lav_least_wants(&summariser->sample, hash)) return (LavSighting){hash, false};
    Value *known = lav_map_get(&summariser->seen, lav_hash_as_key(&hash));
    if (known) {
        known->count++;
        return (LavSighting){hash, false};
    }
    const Value *value = new_value(arena, hash, lav_str_trim(text), normal);
    if (value && lav_map_put(arena, &summariser->seen, lav_hash_as_key(&value->hash), value))
        lav_least_add(arena, &summariser->sample, hash, value);
    return (LavSighting){hash, true};
}

/* Summing up */

/* A frequent value weighs more, but not so much that all depends on whether the sample has it. */
static double weight_of(const Value *value) {
    return 1 + log2((double)value->count);
}

static void sum_up_shingles(const LavLeast *sample, LavSummary *summary) {
    double sums[LAV_SUMMARY_SHINGLES] = {0}, squares = 0;
    uint32_t shingles[LONGEST_TEXT + 1];
    LAV_EACH (kept, sample->kept) {
        const Value *value = kept.item;
        size_t count = lav_shingles(value->text, shingles);
        double weight = weight_of(value) / sqrt((double)count);
        /* With random signs, the shingles that share a place cancel out in a cosine (Weinberger et al., 2009). */
        for (size_t i = 0; i < count; i++) {
            uint64_t hash = lav_mix(shingles[i]);
            sums[hash % LAV_SUMMARY_SHINGLES] += hash >> 63 ? weight : -weight;
        }
    }
    for (size_t i = 0; i < LAV_SUMMARY_SHINGLES; i++) squares += sums[i] * sums[i];
    for (size_t i = 0; i < LAV_SUMMARY_SHINGLES && squares > 0; i++)
        summary->shingles[i] = (int16_t)lround(sums[i] / sqrt(squares) * LAV_SHINGLES_LENGTH);
}

static void sum_up_patterns(const LavLeast *sample, LavSummary *summary) {
    double sums[LAV_SUMMARY_PATTERNS] = {0}, total = 0;
    size_t characters = 0, digits = 0;
    LAV_EACH (kept, sample->kept) {
        const Value *value = kept.item;
        sums[value->pattern % LAV_SUMMARY_PATTERNS] += weight_of(value);
        total += weight_of(value);
        for (size_t i = 0; i < value->text.length; i++) {
            characters += value->text.data[i] != ' ';
            digits += lav_ascii_is_digit(value->text.data[i]);
        }
    }
    for (size_t i = 0; i < LAV_SUMMARY_PATTERNS; i++)
        summary->patterns[i] = (uint16_t)(sums[i] / total * LAV_ALL_PATTERNS);
    summary->letters = 1 - (float)digits / (float)characters;
}

typedef struct {
    const Value *value;
    size_t place; /* in the sample */
} Quantity;

typedef struct {
    Quantity items[LAV_SUMMARY_VALUES]; /* rising */
    size_t count;
} Quantities;

static int by_number(const void *a, const void *b) {
    const Quantity *left = a, *right = b;
    int order = LAV_COMPARE(left->value->number, right->value->number);
    return order ? order : LAV_COMPARE(left->place, right->place);
}

static void sum_up_quantiles(const Quantities *quantities, LavSummary *summary) {
    double total = 0, below = 0;
    for (size_t i = 0; i < quantities->count; i++) total += weight_of(quantities->items[i].value);
    for (size_t i = 0, done = 0; i < quantities->count; i++) {
        below += weight_of(quantities->items[i].value);
        while (done < LAV_SUMMARY_QUANTILES && ((double)done + 0.5) / LAV_SUMMARY_QUANTILES * total <= below)
            summary->quantiles[done++] = quantities->items[i].value->number;
    }
}

/* Chance */

static double distance(const Quantities *quantities, size_t from, size_t to) {
    return quantities->items[to].value->number - quantities->items[from].value->number;
}

/* The step of the grid that they lie on, such as an eighth or a day: a gap that only a tenth of the gaps are below. */
static double step_of(const Quantities *quantities) {
    double gaps[LAV_SUMMARY_VALUES];
    if (quantities->count < 2) return 0;
    for (size_t i = 1; i < quantities->count; i++) gaps[i - 1] = distance(quantities, i - 1, i);
    qsort(gaps, quantities->count - 1, sizeof *gaps, lav_compare_doubles);
    return gaps[(quantities->count - 1) / 10];
}

/* How many of the numbers that could stand near the one `at` the attribute has: all, among row numbers and codes.
 * `rate` is the share of its values that are in the sample. */
static double crowding(const Quantities *quantities, size_t at, double step, double rate) {
    size_t from = at > NEIGHBOURS ? at - NEIGHBOURS : 0;
    size_t to = at + NEIGHBOURS < quantities->count ? at + NEIGHBOURS : quantities->count - 1;
    double span = distance(quantities, from, to) * rate, unit = fmax(quantities->items[at].value->unit, step * rate);
    return span > 0 ? fmin(1, unit * (double)(to - from) / span) : 1;
}

static bool is_commonplace(const Value *value) {
    enum { SMALL_NUMBER = 10 };
    static const char *const words[] = {"true", "false", "yes", "no", "na", "n a", "nan", "null", "none", NULL};
    return value->text.length == 1 || lav_ascii_is_any_of(value->text, words) ||
           (value->unit >= 1 && fabs(value->number) <= SMALL_NUMBER);
}

static void sum_up_values(const LavLeast *sample, const Quantities *quantities, LavSummary *summary) {
    double chances[LAV_SUMMARY_VALUES] = {0};
    double step = step_of(quantities), rate = (double)sample->ceiling / (double)UINT64_MAX;
    for (size_t i = 0; i < quantities->count; i++)
        chances[quantities->items[i].place] = crowding(quantities, i, step, rate);
    LAV_EACH (kept, sample->kept) {
        double telling = is_commonplace(kept.item) ? 0 : 1 - chances[kept_index];
        summary->values[kept_index] = kept.rank - LAV_MOST_TELLING + (uint64_t)lround(telling * LAV_MOST_TELLING);
        summary->telling += (float)telling;
    }
}

const LavSummary *lav_summariser_finish(LavArena *arena, LavSummariser *summariser) {
    LavLeast *sample = &summariser->sample;
    lav_least_settle(sample);
    LavSummary *summary = lav_alloc(arena, 1, lav_summary_size((uint32_t)sample->kept.count));
    if (!summary || !sample->kept.count) return summary;
    Quantities quantities = {0};
    LAV_EACH (kept, sample->kept)
        if (!isnan(((const Value *)kept.item)->number))
            quantities.items[quantities.count++] = (Quantity){kept.item, kept_index};
    qsort(quantities.items, quantities.count, sizeof(Quantity), by_number);

    summary->ceiling = sample->ceiling;
    summary->count = (uint32_t)sample->kept.count;
    summary->is_quantity = (double)quantities.count >= NEARLY_ALL * summary->count;
    sum_up_shingles(sample, summary);
    sum_up_patterns(sample, summary);
    sum_up_quantiles(&quantities, summary);
    sum_up_values(sample, &quantities, summary);
    return summary;
}
