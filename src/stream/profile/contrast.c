#include "stream/profile/contrast.h"

#include <math.h>

#include "stream/profile/figures.h"

/* Chance gives a surprise of s about once in e^s times. */
#define SURPRISING 16.0
/* Where values come in bursts and never again, as the ids of requests do, their shares mean nothing. */
#define MOST_TURNOVER 0.1
#define LEAST_NOVELTY 0.5

const char *const lav_drift_names[] = {"", "new", "gone", "type", "missing", "numbers", "values"};

static const LavDifference no_difference = {LAV_DRIFT_NONE, 0, NULL};

/* Shares */

static double share_of(LavProportion p) {
    return p.whole ? (double)p.part / (double)p.whole : 0;
}

static double gap(LavProportion a, LavProportion b) {
    return fabs(share_of(a) - share_of(b));
}

static double log_likelihood(LavProportion p) {
    if (!p.part || p.part >= p.whole) return 0;
    return (double)p.part * log(share_of(p)) + (double)(p.whole - p.part) * log1p(-share_of(p));
}

/* The logarithm of how much likelier they are with a share each than with one for both: half of the G-test's G. */
static double surprise(LavProportion a, LavProportion b) {
    return log_likelihood(a) + log_likelihood(b) - log_likelihood((LavProportion){a.part + b.part, a.whole + b.whole});
}

static const char *percent(const LavContrast *c, LavProportion p) {
    return lav_percent_text(c->arena, p.part, p.whole);
}

/* The schema */

LavDifference lav_contrast_existence(const LavContrast *c) {
    LavProportion was = {c->usual->present, c->usual_records}, is = {c->recent->present, c->recent_records};
    if ((was.part && is.part) || surprise(was, is) < SURPRISING) return no_difference;
    if (was.part)
        return (LavDifference){LAV_DRIFT_GONE, gap(was, is),
                               LAV_PHRASE(c->arena, "was in %s of the records", percent(c, was))};
    const char *type = lav_field_type(c->arena, c->recent);
    return (LavDifference){LAV_DRIFT_NEW, gap(was, is),
                           LAV_PHRASE(c->arena, "%s, in %s of the records", type, percent(c, is))};
}

static LavDifference contrast_trait(const LavContrast *c, const char *trait, uint64_t usual, uint64_t recent) {
    LavProportion was = {usual, lav_field_values(c->usual)}, is = {recent, lav_field_values(c->recent)};
    if ((usual && gap(was, is) < c->least) || share_of(is) < share_of(was) || surprise(was, is) < SURPRISING)
        return no_difference;
    const char *detail = LAV_PHRASE(c->arena, "%s went from %s to %s", trait, percent(c, was), percent(c, is));
    return (LavDifference){LAV_DRIFT_TYPE, gap(was, is), detail};
}

static LavDifference contrast_types(const LavContrast *c) {
    static const char *const names[] = {"numbers", "booleans", "times", "texts"};
    const LavFieldSketch *was = c->usual, *is = c->recent;
    LavDifference found = contrast_trait(c, "values in lists", was->listed, is->listed);
    if (!found.kind)
        found = contrast_trait(c, "values outside lists", lav_field_values(was) - was->listed,
                               lav_field_values(is) - is->listed);
    for (LavValueFamily family = 0; family < LAV_VALUE_FAMILIES && !found.kind; family++)
        found = contrast_trait(c, names[family], lav_field_values_of(was, family), lav_field_values_of(is, family));
    return found;
}

static LavDifference contrast_gaps(const LavContrast *c) {
    LavProportion was = {c->usual_records - c->usual->present, c->usual_records};
    LavProportion is = {c->recent_records - c->recent->present, c->recent_records};
    if (gap(was, is) < c->least || surprise(was, is) < SURPRISING) return no_difference;
    return (LavDifference){LAV_DRIFT_MISSING, gap(was, is),
                           LAV_PHRASE(c->arena, "missing went from %s to %s", percent(c, was), percent(c, is))};
}

/* Numbers */

static double rank_error(const LavQuantiles *numbers) {
    return numbers->is_compacted ? 4.0 / LAV_FIELD_QUANTILES : 0;
}

static const char *spread_text(LavArena *arena, const LavRanks *ranks) {
    return LAV_PHRASE(arena, "%s (%s to %s)", lav_rounded_text(arena, lav_ranks_quantile(ranks, 0.5)),
                      lav_rounded_text(arena, lav_ranks_quantile(ranks, 0.05)),
                      lav_rounded_text(arena, lav_ranks_quantile(ranks, 0.95)));
}

/* By Kolmogorov and Smirnov's test. */
static LavDifference contrast_numbers(const LavContrast *c) {
    const LavQuantiles *usual = &c->usual->numbers, *recent = &c->recent->numbers;
    if (!usual->count || !recent->count) return no_difference;
    double by_chance = sqrt(SURPRISING / 2 * (1 / (double)usual->count + 1 / (double)recent->count));
    LavRanks was = lav_quantiles_rank(c->arena, usual), is = lav_quantiles_rank(c->arena, recent);
    double distance = lav_ranks_distance(&is, &was);
    if (distance < c->least || distance < by_chance + rank_error(usual) + rank_error(recent)) return no_difference;
    return (LavDifference){
        LAV_DRIFT_NUMBERS, distance,
        LAV_PHRASE(c->arena, "median went from %s to %s", spread_text(c->arena, &was), spread_text(c->arena, &is))};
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
    double surprising = SURPRISING + log((double)tally->counters.count);
    LAV_EACH (counter, tally->counters) {
        const LavCounter *other = lav_text_tally_find(&low->frequent.tally, counter.hash);
        LavProportion at_most = {other ? other->count + other->slack : low->frequent.floor, lav_field_values(low)};
        LavProportion at_least = {counter.count, lav_field_values(high)};
        if (share_of(at_least) <= share_of(at_most) || surprise(at_most, at_least) < surprising) continue;
        gains.total += gap(at_most, at_least);
        LavProportion counted = {other ? other->count : 0, at_most.whole};
        if (gap(counted, at_least) > gap(gains.low, gains.high))
            gains = (Gains){gains.total, lav_text_tally_text(tally, &counter), counted, at_least};
    }
    return gains;
}

static LavDifference contrast_frequencies(const LavContrast *c) {
    Gains up = gains_of(c->usual, c->recent), down = gains_of(c->recent, c->usual);
    double moved = fmax(up.total, down.total);
    if (moved < c->least) return no_difference;
    Gains named = gap(up.low, up.high) >= gap(down.low, down.high) ? up : (Gains){0, down.label, down.high, down.low};
    return (LavDifference){LAV_DRIFT_VALUES, moved,
                           LAV_PHRASE(c->arena, "%s went from %s to %s", lav_short_text(c->arena, named.label),
                                      percent(c, named.low), percent(c, named.high))};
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
    if (share_of(is) - share_of(was) < fmax(LEAST_NOVELTY, c->least) || surprise(was, is) < SURPRISING)
        return no_difference;
    return (LavDifference){LAV_DRIFT_VALUES, gap(was, is),
                           LAV_PHRASE(c->arena, "%s of the different %s are new", percent(c, is),
                                      lav_field_is_prose(c->usual) ? "words" : "values")};
}

static LavDifference contrast_distributions(const LavContrast *c) {
    LavValueFamily family = lav_field_family(c->usual);
    if (family == LAV_OF_TIMES || lav_field_is_counter(c->usual)) return no_difference;
    if (family == LAV_OF_NUMBERS) return contrast_numbers(c);
    if (!c->churn.turnover.whole) return no_difference;
    LavDifference found = contrast_vocabulary(c);
    return found.kind || share_of(c->churn.turnover) > MOST_TURNOVER ? found : contrast_frequencies(c);
}

LavDifference lav_contrast(const LavContrast *c) {
    LavDifference found = lav_contrast_existence(c);
    if (found.kind || !c->usual->present || !c->recent->present) return found;
    found = contrast_types(c);
    if (!found.kind) found = contrast_gaps(c);
    return found.kind ? found : contrast_distributions(c);
}
