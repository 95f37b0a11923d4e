#include "stream/profile/figures.h"

#include <math.h>

#include "draw/text.h"
#include "term/real.h"

uint64_t lav_field_values(const LavFieldSketch *field) {
    uint64_t count = 0;
    for (size_t kind = 0; kind < LAV_READ_KINDS; kind++) count += field->kinds[kind];
    return count;
}

uint64_t lav_field_values_of(const LavFieldSketch *field, LavValueFamily family) {
    switch (family) {
    case LAV_OF_NUMBERS: return field->numbers.count;
    case LAV_OF_BOOLEANS: return field->kinds[LAV_READ_AS_BOOLEAN];
    case LAV_OF_TIMES: return field->kinds[LAV_READ_AS_TIME];
    default: return field->kinds[LAV_READ_AS_TEXT];
    }
}

LavValueFamily lav_field_family(const LavFieldSketch *field) {
    LavValueFamily most = LAV_OF_TEXTS;
    for (LavValueFamily family = 0; family < LAV_VALUE_FAMILIES; family++)
        if (lav_field_values_of(field, family) > lav_field_values_of(field, most)) most = family;
    return most;
}

uint64_t lav_field_distinct(const LavFieldSketch *field) {
    return (uint64_t)llround(fmin(lav_value_set_size(&field->values), (double)lav_field_values(field)));
}

bool lav_field_is_prose(const LavFieldSketch *field) {
    return 2 * field->phrases > lav_field_values(field);
}

/* Numbers that are drawn independently rise about as often as they fall. */
bool lav_field_is_counter(const LavFieldSketch *field) {
    enum { ODDS = 3 };
    return field->rises > ODDS * (field->falls + 1) || field->falls > ODDS * (field->rises + 1);
}

bool lav_field_goes_round(const LavFieldSketch *field) {
    enum { ROUNDS = 3 };
    return field->travel > 2 * ROUNDS * (field->numbers.greatest - field->numbers.least);
}

/* Words */

const char *lav_field_type(LavArena *arena, const LavFieldSketch *field) {
    const char *names[] = {field->kinds[LAV_READ_AS_DECIMAL] ? "decimal" : "integer", "boolean", "time", "text"};
    if (!field->present) return "empty";
    LavValueFamily most = lav_field_family(field);
    const char *type = LAV_PHRASE(arena, "%s%s", field->listed ? "list of " : "", names[most]);
    for (LavValueFamily family = 0; family < LAV_VALUE_FAMILIES; family++)
        if (family != most && lav_field_values_of(field, family))
            type = LAV_PHRASE(arena, "%s or %s", type, names[family]);
    return type;
}

static const char *gist_of_numbers(LavArena *arena, const LavFieldSketch *field) {
    LavRanks ranks = lav_quantiles_rank(arena, &field->numbers);
    return LAV_PHRASE(arena, "%s to %s, median %s", lav_rounded_text(arena, ranks.least),
                      lav_rounded_text(arena, ranks.greatest),
                      lav_rounded_text(arena, lav_ranks_quantile(&ranks, 0.5)));
}

static const char *gist_of_values(LavArena *arena, const LavFieldSketch *field) {
    enum { MOST = 3, ENOUGH_BYTES = 32 };
    const LavTextTally *tally = &field->frequent.tally;
    LavCounter top[MOST];
    size_t count = lav_frequent_top(&field->frequent, top, MOST);
    const char *gist = "";
    for (size_t i = 0; i < count && top[i].count > 1 && strlen(gist) < ENOUGH_BYTES; i++)
        gist = LAV_PHRASE(arena, "%s%s%s %s", gist, i ? ", " : "",
                          lav_short_text(arena, lav_text_tally_text(tally, &top[i])),
                          lav_percent_text(arena, top[i].count, lav_field_values(field)));
    if (*gist || !field->present) return gist;
    if (!tally->counters.count) return "none is frequent";
    return LAV_PHRASE(arena, "such as %s", lav_short_text(arena, lav_text_tally_text(tally, tally->counters.items)));
}

const char *lav_field_gist(LavArena *arena, const LavFieldSketch *field) {
    switch (lav_field_family(field)) {
    case LAV_OF_NUMBERS: return gist_of_numbers(arena, field);
    case LAV_OF_TIMES:
        return LAV_PHRASE(arena, "%s to %s", lav_time_text(arena, field->earliest),
                          lav_time_text(arena, field->latest));
    default: return gist_of_values(arena, field);
    }
}

const char *lav_rounded_text(LavArena *arena, double number) {
    enum { DIGITS = 4, LEAST_WHOLE = 1000 };
    if (isfinite(number)) number = fabs(number) >= LEAST_WHOLE ? round(number) : lav_real_rounded(number, DIGITS);
    return lav_or_empty(lav_real_text(arena, number, LAV_TYPE_DOUBLE).data);
}

const char *lav_short_text(LavArena *arena, LavStr text) {
    enum { LONGEST = 40 };
    return lav_or_empty(lav_without_middle(arena, LAV_PHRASE(arena, "%.*s", LAV_STR_ARGS(text)), LONGEST));
}

/* Distributions */

static double share_below(const LavRanks *ranks, double value) {
    return (double)lav_ranks_below(ranks, value) / (double)lav_ranks_below(ranks, INFINITY);
}

double lav_ranks_distance(const LavRanks *a, const LavRanks *b) {
    enum { STEPS = 64 };
    double distance = 0;
    for (int step = 0; step <= STEPS && a->count && b->count; step++) {
        double at = lav_ranks_quantile(a, (double)step / STEPS), past = nextafter(at, INFINITY);
        distance = fmax(distance, fabs(share_below(a, at) - share_below(b, at)));
        distance = fmax(distance, fabs(share_below(a, past) - share_below(b, past)));
    }
    return distance;
}
