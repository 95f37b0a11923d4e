#include "evolve/wrap/evidence.h"
#include "sketch/hash_set.h"
#include "term/cursor.h"

enum { MOST_CODES = 20, FEWEST_CODED = 6, FEWEST_FOR_RANGE = 5, FEWEST_FOR_SHAPE = 30 };

#define YEAR (365.25 * 86400)
#define OTHER_SCALE 1.5 /* between medians, where the ranges are apart too */
#define OTHER_MAGNITUDE 8
#define FAR_APART 30 /* even where they are not */

LavKnownValues lav_know_values(LavArena *arena, const LavSeries *series, LavType type) {
    LavKnownValues known = {.series = series, .type = type, .are_numbers = true};
    LavNumeral numeral;
    LAV_EACH (row, series->rows) {
        for (const LavDatum *datum = row.items; datum < row.items + row.count; datum++) {
            size_t *count = lav_map_get(&known.counts, lav_hash_as_key(&datum->loose));
            if (!count && (count = LAV_NEW(arena, size_t)))
                lav_map_put(arena, &known.counts, lav_hash_as_key(&datum->loose), count);
            if (count) ++*count;
            known.are_numbers &= lav_numeral_read(datum->text, &numeral);
            if (!isnan(datum->place)) LAV_PUSH(arena, &known.places, datum->place);
        }
    }
    LAV_SORT(known.places, lav_compare_doubles);
    known.is_coded =
        series->values >= FEWEST_CODED && known.counts.count <= MOST_CODES && 2 * known.counts.count <= series->values;
    return known;
}

/* Numbers and dates */

static double quantile(const LavKnownValues *values, double share) {
    return values->places.items[(size_t)(share * (double)(values->places.count - 1) + 0.5)];
}

/* Kolmogorov and Smirnov's, with b's values multiplied by `scale`. */
static double distance(const LavKnownValues *a, const LavKnownValues *b, double scale) {
    double widest = 0;
    for (size_t i = 0, j = 0; i < a->places.count && j < b->places.count;) {
        double least = fmin(a->places.items[i], scale * b->places.items[j]);
        while (i < a->places.count && a->places.items[i] == least) i++;
        while (j < b->places.count && scale * b->places.items[j] == least) j++;
        widest = fmax(widest, fabs((double)i / (double)a->places.count - (double)j / (double)b->places.count));
    }
    return widest;
}

static void compare_numbers(const LavKnownValues *old, const LavKnownValues *new, LavLikeness *out) {
    double before = fabs(quantile(old, 0.5)), after = fabs(quantile(new, 0.5));
    bool has_ranges = old->places.count >= FEWEST_FOR_RANGE && new->places.count >= FEWEST_FOR_RANGE;
    double tail = has_ranges ? 0.1 : 0;
    bool are_apart = quantile(old, 1 - tail) < quantile(new, tail) || quantile(new, 1 - tail) < quantile(old, tail);
    out->alike = 1 - distance(old, new, 1);
    if (before == 0 || after == 0) return;
    out->scale = before / after;
    double ratio = fmax(out->scale, 1 / out->scale);
    out->jumps = are_apart ? ratio > (has_ranges ? OTHER_SCALE : OTHER_MAGNITUDE) : has_ranges && ratio > FAR_APART;
    /* Where the ranges overlap, the same shape at another size still tells. */
    if (old->places.count >= FEWEST_FOR_SHAPE && new->places.count >= FEWEST_FOR_SHAPE && ratio > OTHER_SCALE)
        out->jumps |= out->alike < 0.7 && distance(old, new, out->scale) < 0.5 * (1 - out->alike) &&
                      distance(old, new, out->scale) < 0.2;
}

/* Dates move on, so only another era tells. A small number that is taken for Unix time is in 1970. */
static void compare_dates(const LavKnownValues *old, const LavKnownValues *new, LavLikeness *out) {
    double median = quantile(new, 0.5);
    out->jumps = median < quantile(old, 0) - 15 * YEAR || median > quantile(old, 1) + 50 * YEAR;
    out->alike = out->jumps ? 0 : fmax(0.6, 1 - distance(old, new, 1));
}

/* Text */

typedef enum { DIGIT, CAPITAL, LETTER, SPACE, SIGN, KINDS } Kind;

static Kind kind_of(char c) {
    if (lav_ascii_is_digit(c)) return DIGIT;
    if (c >= 'A' && c <= 'Z') return CAPITAL;
    return lav_ascii_is_letter(c) || c & 0x80 ? LETTER : c == ' ' ? SPACE : SIGN;
}

/* Gives the mean length, and the share of each kind of character. */
static double measure(const LavSeries *series, double shares[static KINDS]) {
    double characters = 0;
    LAV_EACH (row, series->rows)
        for (const LavDatum *datum = row.items; datum < row.items + row.count; datum++)
            for (size_t i = 0; i < datum->text.length; i++)
                if (!lav_is_continuation(datum->text.data[i])) shares[kind_of(datum->text.data[i])]++, characters++;
    for (Kind kind = 0; kind < KINDS && characters > 0; kind++) shares[kind] /= characters;
    return characters / (double)series->values;
}

static double variety(const LavKnownValues *values) {
    return (double)values->counts.count / (double)values->series->values;
}

static double shapes_alike(const LavKnownValues *old, const LavKnownValues *new) {
    double before[KINDS] = {0}, after[KINDS] = {0}, common = 0;
    double one = measure(old->series, before) + 2, other = measure(new->series, after) + 2;
    for (Kind kind = 0; kind < KINDS; kind++) common += fmin(before[kind], after[kind]);
    return sqrt(common) * fmin(one, other) / fmax(one, other) *
           fmin(1, sqrt(variety(new) / variety(old)) * (new->is_coded ? 1 : 2));
}

LavLikeness lav_likeness(LavArena *arena, const LavKnownValues *known, const LavSeries *series) {
    LavLikeness out = {.alike = 0.5};
    LavKnownValues new = lav_know_values(arena, series, known->type);
    LavHashSet shared = {0};
    if (!known->series->values || !series->values || lav_arena_failed(arena)) return out;
    LAV_EACH (row, series->rows) {
        for (const LavDatum *datum = row.items; datum < row.items + row.count; datum++) {
            if (!lav_map_get(&known->counts, lav_hash_as_key(&datum->loose))) continue;
            out.contained += 1 / (double)series->values;
            out.distinct += lav_hash_set_add(arena, &shared, datum->loose);
        }
    }
    if (known->places.count && new.places.count) {
        (lav_type_is_numeric(known->type) ? compare_numbers : compare_dates)(known, &new, &out);
    } else if (known->type != LAV_TYPE_BOOLEAN) {
        out.jumps = known->is_coded && out.contained < 0.2;
        out.alike = known->is_coded ? out.contained : fmax(out.contained, shapes_alike(known, &new));
    }
    return out;
}
