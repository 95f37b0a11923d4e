#include "stream/profile/contrast.h"

#include <math.h>

#include "stream/profile/figures.h"

/* Where values come in bursts and never again, as the ids of requests do, their shares mean nothing. */
#define MOST_TURNOVER 0.1
#define LEAST_NOVELTY 0.5
#define LEAST_CHANGE_OF_ROUNDS 0.5

const char *const lav_drift_names[] = {"", "new", "gone", "type", "missing", "numbers", "values"};

static const LavDifference no_difference = {LAV_DRIFT_NONE, 0, NULL};

/* Shares */

static double gap(LavProportion a, LavProportion b) {
    return fabs(lav_share(a) - lav_share(b));
}

static const char *percent(const LavContrast *c, LavProportion p) {
    return lav_percent_text(c->arena, p.part, p.whole);
}

/* The schema */

static LavDifference contrast_types(const LavContrast *c) {
    for (size_t i = 0; i < LAV_TYPE_FEATURES; i++) {
        LavProportion was = c->usual_shape.types[i], is = c->recent_shape.types[i];
        if (lav_share(is) - lav_share(was) < c->least || lav_surprise(was, is) < LAV_SURPRISING) continue;
        return (LavDifference){
            LAV_DRIFT_TYPE, gap(was, is),
            LAV_PHRASE(c->arena, "%s went from %s to %s", lav_type_feature_names[i], percent(c, was), percent(c, is))};
    }
    return no_difference;
}

static LavProportion rest_of(LavProportion p) {
    return (LavProportion){p.whole - p.part, p.whole};
}

static LavDifference contrast_gaps(const LavContrast *c) {
    LavProportion was = rest_of(c->usual_shape.presence), is = rest_of(c->recent_shape.presence);
    if (gap(was, is) < c->least || lav_surprise(was, is) < LAV_SURPRISING) return no_difference;
    return (LavDifference){LAV_DRIFT_MISSING, gap(was, is),
                           LAV_PHRASE(c->arena, "missing went from %s to %s", percent(c, was), percent(c, is))};
}

/* Values */

typedef struct {
    double total; /* of the gains that are beyond doubt */
    LavStr label; /* of the value with the greatest */
    LavProportion low, high;
} Gains;

/* What values have in `high` at least, over what they can have in `low` at most. */
static Gains gains_of(const LavFieldSketch *low, const LavFieldSketch *high) {
    Gains gains = {0};
    const LavTextTally *tally = &high->frequent.tally;
    double surprising = LAV_SURPRISING + log((double)tally->counters.count);
    LAV_EACH (counter, tally->counters) {
        const LavCounter *other = lav_text_tally_find(&low->frequent.tally, counter.hash);
        LavProportion at_most = {other ? other->count + other->slack : low->frequent.floor, lav_field_values(low)};
        LavProportion at_least = {counter.count, lav_field_values(high)};
        if (lav_share(at_least) <= lav_share(at_most) || lav_surprise(at_most, at_least) < surprising) continue;
        gains.total += gap(at_most, at_least);
        LavProportion counted = {other ? other->count : 0, at_most.whole};
        if (gap(counted, at_least) > gap(gains.low, gains.high))
            gains = (Gains){gains.total, lav_text_tally_text(tally, &counter), counted, at_least};
    }
    return gains;
}

static const char *move_text(const LavContrast *c, LavStr value, LavProportion was, LavProportion is) {
    return LAV_PHRASE(c->arena, "%s went from %s to %s", lav_short_text(c->arena, value), percent(c, was),
                      percent(c, is));
}

static LavDifference contrast_frequencies(const LavContrast *c) {
    Gains up = gains_of(c->usual, c->recent), down = gains_of(c->recent, c->usual);
    double moved = fmax(up.total, down.total);
    if (moved < c->least) return no_difference;
    Gains named = gap(up.low, up.high) >= gap(down.low, down.high) ? up : (Gains){0, down.label, down.high, down.low};
    return (LavDifference){LAV_DRIFT_VALUES, moved, move_text(c, named.label, named.low, named.high)};
}

static LavProportion novelty_of(const LavContrast *c) {
    LavSetOverlap overlap = lav_field_is_prose(c->usual) ? lav_value_set_overlap(&c->recent->words, &c->usual->words)
                                                         : lav_value_set_overlap(&c->recent->values, &c->usual->values);
    return (LavProportion){overlap.left - overlap.shared, overlap.left};
}

static LavProportion turnover_of(const LavContrast *c) {
    enum { REPEATED = 5 };
    LavProportion turnover = {0, lav_field_values(c->recent)};
    LAV_EACH (counter, c->recent->frequent.tally.counters) {
        bool is_repeated = counter.count >= REPEATED && counter.count > c->recent->frequent.floor;
        if (is_repeated && !lav_text_tally_find(&c->usual->frequent.tally, counter.hash))
            turnover.part += counter.count;
    }
    return turnover;
}

/* At first most values are new, which must not be remembered for ever. */
static LavProportion fading_sum(LavProportion old, LavProportion more) {
    enum { MEMORY = 2000 };
    uint64_t fading = old.whole > MEMORY ? 2 : 1;
    return (LavProportion){old.part / fading + more.part, old.whole / fading + more.whole};
}

LavChurn lav_contrast_churn(const LavContrast *c) {
    if (!c->usual->present) return c->churn;
    return (LavChurn){fading_sum(c->churn.novelty, novelty_of(c)), fading_sum(c->churn.turnover, turnover_of(c))};
}

/* It sees many rare values give way to others, where no single one has a share that could tell. */
static LavDifference contrast_vocabulary(const LavContrast *c) {
    LavProportion was = c->churn.novelty, is = novelty_of(c);
    if (lav_share(is) - lav_share(was) < fmax(LEAST_NOVELTY, c->least) || lav_surprise(was, is) < LAV_SURPRISING)
        return no_difference;
    return (LavDifference){LAV_DRIFT_VALUES, gap(was, is),
                           LAV_PHRASE(c->arena, "%s of the different %s are new", percent(c, is),
                                      lav_field_is_prose(c->usual) ? "words" : "values")};
}

/* Numbers */

static double rank_error(const LavQuantiles *numbers) {
    return numbers->is_compacted ? 4.0 / LAV_FIELD_QUANTILES : 0;
}

static const char *median_text(LavArena *arena, const LavRanks *ranks) {
    return lav_rounded_text(arena, lav_ranks_quantile(ranks, 0.5));
}

static const char *spread_text(LavArena *arena, const LavRanks *ranks) {
    return LAV_PHRASE(arena, "%s (%s to %s)", median_text(arena, ranks),
                      lav_rounded_text(arena, lav_ranks_quantile(ranks, 0.05)),
                      lav_rounded_text(arena, lav_ranks_quantile(ranks, 0.95)));
}

/* Codes, such as statuses, move while their median stays. */
static const char *shift_text(const LavContrast *c, const LavRanks *was, const LavRanks *is) {
    LavArena *arena = c->arena;
    const char *median = median_text(arena, was);
    if (!lav_same_text(median, median_text(arena, is)))
        return LAV_PHRASE(arena, "median went from %s to %s", spread_text(arena, was), spread_text(arena, is));
    Gains up = gains_of(c->usual, c->recent), down = gains_of(c->recent, c->usual);
    if (up.total > 0) return move_text(c, up.label, up.low, up.high);
    if (down.total > 0) return move_text(c, down.label, down.high, down.low);
    return LAV_PHRASE(arena, "deviation went from %s to %s, about a median of %s",
                      lav_rounded_text(arena, lav_moments_deviation(&c->usual->moments)),
                      lav_rounded_text(arena, lav_moments_deviation(&c->recent->moments)), median);
}

/* By Kolmogorov and Smirnov's test. */
static LavDifference contrast_numbers(const LavContrast *c, double least) {
    const LavQuantiles *usual = &c->usual->numbers, *recent = &c->recent->numbers;
    double by_chance = sqrt(LAV_SURPRISING / 2 * (1 / (double)usual->count + 1 / (double)recent->count));
    LavRanks was = lav_quantiles_rank(c->arena, usual), is = lav_quantiles_rank(c->arena, recent);
    double distance = lav_ranks_distance(&is, &was);
    if (distance < least || distance < by_chance + rank_error(usual) + rank_error(recent)) return no_difference;
    return (LavDifference){LAV_DRIFT_NUMBERS, distance, shift_text(c, &was, &is)};
}

/* Counters */

static LavProportion steps_of(const LavFieldSketch *field, bool upwards) {
    return (LavProportion){upwards ? field->rises : field->falls, field->numbers.count - 1};
}

/* It has stopped, turned back, or become noise. */
static LavDifference contrast_direction(const LavContrast *c) {
    bool rises = c->usual->rises > c->usual->falls;
    LavProportion was = steps_of(c->usual, rises), is = steps_of(c->recent, rises);
    bool goes_on = lav_field_is_counter(c->recent) && rises == (c->recent->rises > c->recent->falls);
    if (goes_on || lav_share(was) - lav_share(is) < c->least || lav_surprise(was, is) < LAV_SURPRISING)
        return no_difference;
    return (LavDifference){LAV_DRIFT_NUMBERS, gap(was, is),
                           LAV_PHRASE(c->arena, "it no longer counts %s: steps that way went from %s to %s",
                                      rises ? "up" : "down", percent(c, was), percent(c, is))};
}

static bool is_far_beyond(const LavQuantiles *numbers, const LavQuantiles *range) {
    double width = range->greatest - range->least;
    return numbers->greatest > range->greatest + width || numbers->least < range->least - width;
}

/* A counter whose range advances has no usual numbers. One that starts over has, but its records are not independent,
 * and a part of a round is unlike the whole: so only a gross change counts. */
static LavDifference contrast_counter(const LavContrast *c) {
    LavDifference found = contrast_direction(c);
    if (found.kind || !lav_field_goes_round(c->usual)) return found;
    bool is_comparable = lav_field_goes_round(c->recent) || is_far_beyond(&c->recent->numbers, &c->usual->numbers);
    return is_comparable ? contrast_numbers(c, fmax(c->least, LEAST_CHANGE_OF_ROUNDS)) : no_difference;
}

/* All */

static LavDifference contrast_distributions(const LavContrast *c) {
    LavValueFamily family = lav_field_family(c->usual);
    if (family == LAV_OF_TIMES || (family == LAV_OF_NUMBERS && !c->recent->numbers.count)) return no_difference;
    if (family == LAV_OF_NUMBERS)
        return lav_field_is_counter(c->usual) ? contrast_counter(c) : contrast_numbers(c, c->least);
    if (!c->churn.turnover.whole) return no_difference;
    LavDifference found = contrast_vocabulary(c);
    return found.kind || lav_share(c->churn.turnover) > MOST_TURNOVER ? found : contrast_frequencies(c);
}

LavDifference lav_contrast(const LavContrast *c) {
    if (!c->usual_shape.presence.part || !c->recent->present) return no_difference;
    LavDifference found = contrast_types(c);
    if (!found.kind) found = contrast_gaps(c);
    return found.kind || !c->usual->present ? found : contrast_distributions(c);
}
