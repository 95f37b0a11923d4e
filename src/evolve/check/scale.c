/* Another unit multiplies every quantile by the same factor, and usually by a well-known one. Growth seldom does: ids
 * move without spreading, and small counters stay small. All is reckoned in logarithms, where a factor is a distance.
 */
#include "evolve/check/scale.h"

#include <math.h>

#include "evolve/units.h"
#include "term/real.h"

enum {
    FEWEST = 3, /* values, for any verdict but an exact one */
    FEWEST_SURE = 10,
    FEWEST_IN_RANGE = 20,
    LARGE = 8, /* a factor that the seasons or prices don't bring */
    VAST = 40  /* nor growth */
};

static const double shares[LAV_SCALE_MARKS] = {0.1, 0.25, 0.5, 0.75, 0.9};

double lav_round_figure(double value) {
    double places = value > 0 ? 5 - floor(log10(value)) : 0;
    if (fabs(places) > LAV_DOUBLE_SCALE) return value;
    double unit = lav_power_of_ten((unsigned)fabs(places));
    return places < 0 ? round(value / unit) * unit : round(value * unit) / unit;
}

LavScale lav_scale_of(LavArena *arena, const LavQuantiles *magnitudes, LavMeasure measure) {
    LavScale scale = {measure, magnitudes->count, {0}};
    LavRanks ranks = lav_quantiles_rank(arena, magnitudes);
    for (size_t i = 0; i < LAV_SCALE_MARKS; i++) scale.at[i] = lav_round_figure(lav_ranks_quantile(&ranks, shares[i]));
    return scale;
}

static double move_of(const LavScale *before, const LavScale *now, size_t mark) {
    return log(now->at[mark]) - log(before->at[mark]);
}

static double breadth(const LavScale *scale) {
    return log(scale->at[LAV_NINE_TENTHS]) - log(scale->at[LAV_TENTH]);
}

/* Few values tend to look closer together than their kind is. */
static double deviation(const LavScale *scale) {
    const double deviations_in_breadth = 2.56;
    return breadth(scale) / deviations_in_breadth * (1 + 3 / (double)scale->count);
}

static bool is_narrow(const LavScale *scale) {
    return breadth(scale) < log(2.5);
}

/* The size of the usual move that is nearest. */
static double usual_move(double move) {
    double size = fabs(move), best = fmax(round(size / log(10)), 1) * log(10);
    for (size_t i = 0; i < LAV_COUNT(lav_unit_factors); i++)
        if (fabs(size - log(lav_unit_factors[i])) < fabs(size - best)) best = log(lav_unit_factors[i]);
    return best;
}

static bool is_unit_factor(double move, double tolerance) {
    return fabs(fabs(move) - usual_move(move)) <= tolerance;
}

/* Other rows than the baseline's blur the factor a little. */
static double factor_of(double move) {
    return exp(is_unit_factor(move, 0.05) ? copysign(usual_move(move), move) : move);
}

typedef struct {
    const LavScale *before, *now;
    uint64_t fewest;
    double move;       /* the mean of the quantiles' */
    double unevenness; /* how far one's is from that */
    double noise;      /* the standard error of the median's */
    bool are_whole, may_count;
} Comparison;

static Comparison compare(const LavScale *before, const LavScale *now) {
    Comparison c = {before, now, .fewest = before->count < now->count ? before->count : now->count};
    for (size_t i = 0; i < LAV_SCALE_MARKS; i++) c.move += move_of(before, now, i) / LAV_SCALE_MARKS;
    for (size_t i = 0; i < LAV_SCALE_MARKS; i++)
        c.unevenness = fmax(c.unevenness, fabs(move_of(before, now, i) - c.move));
    c.noise = 1.25 * fmax(deviation(before), deviation(now)) * sqrt(1 / (double)before->count + 1 / (double)now->count);
    c.are_whole = before->measure != LAV_MEASURE_FRACTIONAL && now->measure != LAV_MEASURE_FRACTIONAL;
    c.may_count = c.are_whole && c.move > 0;
    return c;
}

/* Serial numbers rise because there are more of them, or move on without spreading. */
static bool are_serial(const Comparison *c) {
    const double *before = c->before->at, *now = c->now->at, factor = exp(c->move);
    if (!c->may_count || c->now->measure == LAV_MEASURE_TIME) return false;
    if (!is_narrow(c->now) && (double)c->now->count >= (double)c->before->count * fmax(factor / 3, 1.5)) return true;
    return now[LAV_NINE_TENTHS] - now[LAV_TENTH] < (before[LAV_NINE_TENTHS] - before[LAV_TENTH]) * factor / 10;
}

/* The same things were measured again. One number, however often it is repeated, shows little. */
static bool is_exactly_rescaled(const Comparison *c) {
    bool is_varied = breadth(c->before) > 0.02 && c->now->measure != LAV_MEASURE_TIME;
    if (c->fewest < 2 || c->unevenness > 0.02 || (!is_varied && fabs(c->move) < log(VAST))) return false;
    return fabs(c->move) < log(LARGE) ? c->fewest >= FEWEST && is_unit_factor(c->move, 0.005)
                                      : is_unit_factor(c->move, 0.01);
}

/* The smaller the factor, the more else must speak for it. */
static bool is_rescaled(const Comparison *c) {
    double size = fabs(c->move), tolerance = 0.03 + 3 * c->noise;
    if (c->fewest < FEWEST || size < 6 * c->noise || c->unevenness > 0.1 + 4 * c->noise) return false;
    if (size >= log(VAST)) return !c->are_whole || is_unit_factor(c->move, fmax(tolerance, 0.15));
    if (c->fewest < FEWEST_SURE || c->now->measure == LAV_MEASURE_TIME || !is_unit_factor(c->move, tolerance))
        return false;
    bool are_narrow = is_narrow(c->before) && is_narrow(c->now);
    if (size >= log(LARGE)) return are_narrow ? breadth(c->before) > 0.02 : c->move < 0 && !c->are_whole;
    return size >= log(2) && are_narrow && !c->are_whole && breadth(c->before) > 0.02 &&
           fabs(log(breadth(c->now) / breadth(c->before))) < log(1.5);
}

/* One end has stayed, and at the other a quarter or more have gone, together, to where another unit would put them. */
static bool is_mixed(const Comparison *c, double *move) {
    bool rose = c->move > 0;
    size_t stayed = rose ? LAV_TENTH : LAV_NINE_TENTHS, end = rose ? LAV_NINE_TENTHS : LAV_TENTH;
    double tolerance = 0.05 + breadth(c->before);
    *move = move_of(c->before, c->now, end);
    if (c->fewest < FEWEST_IN_RANGE || !is_narrow(c->before) || fabs(*move) < log(VAST)) return false;
    for (size_t i = 0; i < LAV_SCALE_MARKS; i++) {
        double own = move_of(c->before, c->now, i);
        bool has_stayed = fabs(own) <= tolerance, has_gone = fabs(own - *move) <= tolerance;
        if (i == stayed ? !has_stayed : i == (rose ? end - 1 : end + 1) ? !has_gone : !has_stayed && !has_gone)
            return false;
    }
    return is_unit_factor(*move, tolerance);
}

/* As from Celsius to Fahrenheit, but also from winter to summer. */
static bool is_shifted(const Comparison *c) {
    const double *before = c->before->at, *now = c->now->at;
    bool are_apart = now[LAV_TENTH] > before[LAV_NINE_TENTHS] || now[LAV_NINE_TENTHS] < before[LAV_TENTH];
    return are_apart && c->fewest >= FEWEST_IN_RANGE && !c->are_whole && fabs(c->move) >= log(2);
}

static double distance(const LavScale *a, const LavScale *b) {
    double sum = 0;
    for (size_t i = 0; i < LAV_SCALE_MARKS; i++) sum += fabs(move_of(a, b, i));
    return sum / LAV_SCALE_MARKS;
}

static const LavScale *nearest(LavScales known, const LavScale *scale) {
    const LavScale *best = NULL;
    for (size_t i = 0; i < known.count; i++) {
        const LavScale *other = &known.items[i];
        if ((other->measure == LAV_MEASURE_TIME) != (scale->measure == LAV_MEASURE_TIME)) continue;
        if (!best || distance(other, scale) < distance(best, scale)) best = other;
    }
    return best;
}

LavScaleChange lav_scale_change(LavScales known, const LavScale *now) {
    const LavScale *before = nearest(known, now);
    if (!before) return (LavScaleChange){0};
    Comparison c = compare(before, now);
    double move;
    if (!are_serial(&c) && (is_exactly_rescaled(&c) || is_rescaled(&c)))
        return (LavScaleChange){LAV_SCALE_RESCALED, factor_of(c.move), *before};
    if (is_mixed(&c, &move)) return (LavScaleChange){LAV_SCALE_MIXED, factor_of(move), *before};
    return (LavScaleChange){is_shifted(&c) ? LAV_SCALE_SHIFTED : LAV_SCALE_KEPT, exp(c.move), *before};
}

void lav_scales_follow(LavArena *arena, LavScales *known, const LavScale *scale) {
    const LavScale *other = nearest(*known, scale);
    if (scale->count >= FEWEST_SURE && (!other || distance(other, scale) > log(1.2))) LAV_PUSH(arena, known, *scale);
}
