#include "evolve/wrap/evidence.h"

enum { FEWEST_TO_TRACK = 8, LONGEST_LIST = 64 };

#define KEPT 0.9        /* the share of values that stay the same from one release to the next */
#define NEAR 0.2        /* of the gap between rows that are no partners */
#define MOST_FOR_GAPS 6 /* in bits, since fields that belong together are missing together */
#define SHIFT 1.5
#define NEARLY_ALL 0.85

typedef enum { DIFFERENT, CLOSE, EXACT } Match;

static Match match_values(const LavDatum *a, const LavDatum *b, double slack) {
    if (lav_str_equal(a->text, b->text)) return EXACT;
    if (isnan(a->place) || isnan(b->place)) return a->loose == b->loose ? CLOSE : DIFFERENT;
    return fabs(a->place - b->place) <= slack ? CLOSE : DIFFERENT;
}

/* Lists are sets. One agrees if it has all of the earlier, or half of what the two have together. */
static Match match_rows(LavData earlier, LavData later, double slack) {
    size_t found = 0, exact = 0;
    if (earlier.count == 1 && later.count == 1) return match_values(earlier.items, later.items, slack);
    if (earlier.count > LONGEST_LIST) earlier.count = LONGEST_LIST;
    if (later.count > LONGEST_LIST) later.count = LONGEST_LIST;
    for (size_t i = 0; i < earlier.count; i++) {
        Match best = DIFFERENT;
        for (size_t j = 0; j < later.count && best != EXACT; j++) {
            Match match = match_values(&earlier.items[i], &later.items[j], slack);
            if (match > best) best = match;
        }
        found += best != DIFFERENT;
        exact += best == EXACT;
    }
    if (exact == earlier.count && exact >= later.count) return EXACT;
    return found == earlier.count || 3 * found >= earlier.count + later.count ? CLOSE : DIFFERENT;
}

bool lav_data_agree(LavData earlier, LavData later, double slack) {
    return match_rows(earlier, later, slack) != DIFFERENT;
}

static size_t count_below(const LavKnownValues *known, double place, bool or_equal) {
    size_t low = 0, high = known->places.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        bool is_below = known->places.items[middle] < place || (or_equal && known->places.items[middle] == place);
        if (is_below) low = middle + 1;
        if (!is_below) high = middle;
    }
    return low;
}

/* That an earlier row which is no partner would agree as well. */
static double chance_of(const LavKnownValues *known, LavData earlier, LavData later, double slack) {
    const size_t *same = lav_map_get(&known->counts, lav_hash_as_key(&earlier.items->loose));
    double place = later.items->place, count = same ? (double)*same : 1;
    if (!isnan(place))
        count =
            fmax(count, (double)(count_below(known, place + slack, true) - count_below(known, place - slack, false)));
    return fmin(1, count / (double)known->series->values * (double)later.count / (double)earlier.count);
}

static void compare_numbers(LavArena *arena, const LavKnownValues *known, const LavPairing *pairing,
                            const LavSeries *series, LavAgreement *out) {
    LAV_VEC(double) gaps = {0}, strangers = {0}, ratios = {0};
    const LavDatum *last = NULL;
    for (size_t i = 0; i < pairing->count && i < series->rows.count; i++) {
        const LavDatum *earlier = lav_only_datum(known->series, pairing->partners[i]),
                       *later = lav_only_datum(series, i);
        if (!earlier || !later || isnan(earlier->place) || isnan(later->place)) continue;
        LAV_PUSH(arena, &gaps, fabs(earlier->place - later->place));
        if (last) LAV_PUSH(arena, &strangers, fabs(last->place - later->place));
        if (earlier->place != 0 && later->place != 0) LAV_PUSH(arena, &ratios, fabs(later->place / earlier->place));
        last = earlier;
    }
    if (strangers.count < FEWEST_TO_TRACK || gaps.count < FEWEST_TO_TRACK) return;
    LAV_SORT(gaps, lav_compare_doubles);
    LAV_SORT(strangers, lav_compare_doubles);
    LAV_SORT(ratios, lav_compare_doubles);
    out->tracks = gaps.items[gaps.count * 2 / 3] < NEAR * strangers.items[strangers.count * 2 / 3];
    if (ratios.count < FEWEST_TO_TRACK || !lav_type_is_numeric(known->type)) return;
    size_t tail = (size_t)((1 - NEARLY_ALL) * (double)ratios.count);
    double median = ratios.items[ratios.count / 2];
    out->shifts =
        (median > SHIFT && ratios.items[tail] > 1) || (median < 1 / SHIFT && ratios.items[ratios.count - 1 - tail] < 1);
    out->tracks &= !out->shifts;
}

/* That the same rows lack a value tells something too. */
static double bits_of_gaps(const LavKnownValues *known, const LavPairing *pairing, const LavSeries *series) {
    double counts[2][2] = {{0}}, bits = 0;
    for (size_t i = 0; i < pairing->count && i < series->rows.count; i++)
        counts[known->series->rows.items[pairing->partners[i]].count > 0][series->rows.items[i].count > 0]++;
    double pairs = counts[0][0] + counts[0][1] + counts[1][0] + counts[1][1];
    for (int has = 0; has < 2; has++)
        if (counts[has][has] > 0)
            bits += counts[has][has] * log2(1 - KEPT + KEPT * pairs / (counts[0][has] + counts[1][has]));
    return fmin(MOST_FOR_GAPS, bits + (counts[0][1] + counts[1][0]) * log2(1 - KEPT));
}

LavAgreement lav_agreement(LavArena *arena, const LavKnownValues *known, const LavPairing *pairing,
                           const LavSeries *series, double slack) {
    LavAgreement out = {0};
    for (size_t i = 0; i < pairing->count && i < series->rows.count; i++) {
        LavData earlier = known->series->rows.items[pairing->partners[i]], later = series->rows.items[i];
        out.lost += earlier.count && !later.count;
        out.gained += later.count && !earlier.count;
        if (!earlier.count || !later.count) continue;
        Match match = match_rows(earlier, later, slack);
        out.compared++;
        out.agreed += match != DIFFERENT;
        out.exact += match == EXACT;
        out.bits += log2(1 - KEPT + (match ? KEPT / chance_of(known, earlier, later, match == EXACT ? 0 : slack) : 0));
    }
    out.bits += fmax(0, bits_of_gaps(known, pairing, series));
    if (known->places.count) compare_numbers(arena, known, pairing, series, &out);
    return out;
}

bool lav_series_differ(const LavSeries *a, const LavSeries *b, double slack) {
    for (size_t i = 0; i < a->rows.count && i < b->rows.count; i++) {
        LavData one = a->rows.items[i], other = b->rows.items[i];
        if (one.count && other.count && !match_rows(one, other, slack) && !match_rows(other, one, slack)) return true;
    }
    return false;
}
