/* A number in another unit. */
#include "evolve/wrap/match.h"
#include "term/real.h"

enum { MOST_DIGITS = 9, MOST_POWER = 9, FINEST_ROUNDING = 9, FEWEST_STEPS = 5 };

#define FACTOR_COST 4
#define SAME_SCALE 0.01 /* a factor this near 1 is growth or noise */
#define LOOSELY 1e-4    /* how near a factor must be to the estimate, where both numbers are rounded */
#define GROWTH 0.35     /* the logarithm of a factor that growth might explain, unless it is a usual one */
#define ROUGHLY 0.25    /* how near the medians must be to a power of ten, where there are no pairs */

/* Between usual units: of length, mass, volume, time, data, pressure and energy. */
static const double units[] = {2.54,     25.4,        0.0254,  30.48, 0.3048,     0.9144,    12,           3,
                               1.609344, 1609.344,    1.852,   1852,  0.45359237, 453.59237, 28.349523125, 6.35029318,
                               16,       3.785411784, 3.6,     60,    3600,       24,        1440,         86400,
                               7,        1024,        1048576, 8,     6.894757,   4.184,     2.589988,     0.09290304};

typedef struct {
    double earlier, later;
} Pair;

typedef struct {
    LAV_VEC(Pair) pairs;
    double earlier_step, later_step; /* the worth of their last places */
} Fitting;

typedef struct {
    double number;
    bool divides;
    bool is_usual;
    size_t fits, score;
} Factor;

static double multiplier(Factor factor) {
    return factor.divides ? 1 / factor.number : factor.number;
}

/* What the rounding of the later number may amount to. A few pairs could not tell rounding from cutting off. */
static double slack(const Fitting *f, double by) {
    return (f->pairs.count < LAV_ENOUGH_PAIRS ? 1 : 0.5001) * f->later_step * fabs(by);
}

/* The later number is the earlier in the new unit, rounded. */
static bool fits_closely(const Fitting *f, Pair pair, double by) {
    return fabs(pair.earlier - pair.later * by) <= slack(f, by) + 1e-12 * fabs(pair.earlier);
}

/* Or both are rounded from the truth. */
static bool fits(const Fitting *f, Pair pair, double by) {
    return fits_closely(f, pair, by) || fabs(pair.earlier - pair.later * by) <= 0.5 * f->earlier_step;
}

/* Of those that fit as well, the first stays. */
static void try_factor(const Fitting *f, Factor factor, Factor *best) {
    if (fabs(multiplier(factor) - 1) < SAME_SCALE) return;
    LAV_EACH (pair, f->pairs) {
        factor.fits += fits(f, pair, multiplier(factor));
        factor.score += fits(f, pair, multiplier(factor)) + fits_closely(f, pair, multiplier(factor));
    }
    bool beats_usual = factor.fits > best->fits + f->pairs.count / 20;
    if (best->is_usual && !factor.is_usual ? beats_usual : factor.score > best->score) *best = factor;
}

/* Numbers that are rounded to a digit or so fit many factors, and many other numbers. */
static bool is_fine_enough(const Fitting *f) {
    size_t fine = 0;
    LAV_EACH (pair, f->pairs) fine += fabs(pair.later) >= FEWEST_STEPS * f->later_step;
    return 2 * fine >= f->pairs.count;
}

/* The median ratio, sharpened by all pairs that are near it. */
static double estimate(LavArena *arena, const Fitting *f) {
    LAV_VEC(double) ratios = {0};
    LAV_EACH (pair, f->pairs) LAV_PUSH(arena, &ratios, pair.earlier / pair.later);
    if (!ratios.count) return 1;
    LAV_SORT(ratios, lav_compare_doubles);
    double median = ratios.items[ratios.count / 2], products = 0, squares = 0;
    LAV_EACH (pair, f->pairs) {
        if (fabs(pair.earlier - pair.later * median) > 2 * (f->earlier_step + f->later_step * fabs(median))) continue;
        products += pair.earlier * pair.later;
        squares += pair.later * pair.later;
    }
    return squares > 0 ? products / squares : median;
}

/* Each rounded number leaves a range of factors. This moves `*ratio` to the middle of what they all leave, and gives
 * the share by which a factor may be off that. */
static double narrow(const Fitting *f, double *ratio) {
    double least = 0, most = INFINITY, half = f->later_step / 2;
    LAV_EACH (pair, f->pairs) {
        if (fabs(pair.earlier - pair.later * *ratio) > 1.5 * slack(f, *ratio)) continue;
        least = fmax(least, fabs(pair.earlier) / (fabs(pair.later) + half));
        most = fmin(most, fabs(pair.earlier) / (fabs(pair.later) - half));
    }
    if (least > most || isinf(most)) return LOOSELY;
    *ratio = copysign((least + most) / 2, *ratio);
    return (most - least) / (most + least) / 2;
}

static double with_digits(double number, int digits) {
    char text[LAV_NUMBER_ROOM];
    double scale = pow(10, digits - 1 - floor(log10(fabs(number))));
    LavStr shortest = lav_real_write(round(number * scale) / scale, LAV_TYPE_DOUBLE, text);
    return lav_real_read(shortest, LAV_TYPE_DOUBLE, &number) ? number : 1;
}

static Factor fit(LavArena *arena, const Fitting *f) {
    double ratio = estimate(arena, f), error = narrow(f, &ratio);
    Factor best = {.number = 1};
    if (!isfinite(ratio) || fabs(ratio - 1) < SAME_SCALE || fabs(log10(fabs(ratio))) > 2 * MOST_POWER) return best;
    for (int divides = 0; divides < 2; divides++) {
        for (unsigned power = 1; power <= MOST_POWER; power++)
            try_factor(f, (Factor){lav_power_of_ten(power), divides, .is_usual = true}, &best);
        for (size_t i = 0; i < LAV_COUNT(units); i++)
            try_factor(f, (Factor){units[i], divides, .is_usual = true}, &best);
    }
    for (int digits = 1; digits <= MOST_DIGITS && f->pairs.count >= LAV_ENOUGH_PAIRS; digits++) {
        for (int divides = 0; divides < 2; divides++) {
            Factor factor = {with_digits(divides ? 1 / ratio : ratio, digits), .divides = divides};
            /* A number so short would hardly be in the range by chance, so it may be anywhere in it. */
            double allowed = pow(10, -digits) > 10 * error ? 2 * error : error;
            if (digits == MOST_DIGITS || fabs(multiplier(factor) / ratio - 1) <= allowed) try_factor(f, factor, &best);
        }
    }
    return best;
}

/* Also rounded to the earlier places, which gives the same values back, or at least an integer. */
static void propose(LavMatcher *m, LavCandidate c, const char *expr) {
    unsigned places = c.target->known.series->places;
    double scale = lav_power_of_ten(places);
    c.recipe.expr = expr;
    c.cost += FACTOR_COST;
    lav_consider(m, c);
    if (places > FINEST_ROUNDING || (!c.needs_pairs && lav_target_type(c.target) != LAV_TYPE_INTEGER)) return;
    c.recipe.expr = places ? LAV_PHRASE(m->arena, "ROUND(%s * %.0f) / %.0f", expr, scale, scale)
                           : LAV_PHRASE(m->arena, "ROUND(%s)", expr);
    c.cost += 0.25;
    lav_consider(m, c);
}

static void propose_factor(LavMatcher *m, LavCandidate c, Factor factor) {
    const char *number = lav_or_empty(lav_real_plain(m->arena, factor.number, LAV_TYPE_DOUBLE).data);
    c.change = LAV_PHRASE(m->arena, "in another unit (%s %s)", factor.divides ? "divided by" : "times", number);
    if (!factor.is_usual && factor.number > 0 && fabs(log(factor.number)) < GROWTH)
        c.doubt = "the values may as well have risen or fallen together";
    else if (!factor.is_usual && c.target->teacher->kind == LAV_TEACHER_FOREIGN && c.kinship < LAV_FAIRLY)
        c.doubt = "it may as well be a share of it, such as a tax";
    propose(
        m, c,
        LAV_PHRASE(m->arena, "%s %c %s", c.recipe.expr ? c.recipe.expr : "?value", factor.divides ? '/' : '*', number));
}

/* Degrees need an offset too. */
static void try_temperatures(LavMatcher *m, LavCandidate c, const Fitting *f) {
    static const struct {
        double by, offset;
        const char *expr;
    } scales[] = {{1 / 1.8, -32 / 1.8, "(?value - 32) / 1.8"},
                  {1.8, 32, "(?value * 1.8 + 32)"},
                  {1, -273.15, "(?value - 273.15)"},
                  {1, 273.15, "(?value + 273.15)"}};
    for (size_t i = 0; i < LAV_COUNT(scales) && !c.recipe.expr && f->pairs.count >= LAV_ENOUGH_PAIRS; i++) {
        size_t count = 0;
        LAV_EACH (pair, f->pairs) count += fits(f, (Pair){pair.earlier - scales[i].offset, pair.later}, scales[i].by);
        if ((double)count < LAV_MOSTLY * (double)f->pairs.count) continue;
        c.change = "on another scale of degrees";
        c.slack = slack(f, scales[i].by);
        propose(m, c, scales[i].expr);
        return;
    }
}

static void guess_power(LavMatcher *m, LavCandidate c, const LavSeries *numbers) {
    LavLikeness likeness = lav_likeness(m->scratch, &c.target->known, numbers);
    double power = likeness.jumps && likeness.scale > 0 ? round(log10(likeness.scale)) : 0;
    if (power == 0 || fabs(power) > MOST_POWER || fabs(log10(likeness.scale) - power) > ROUGHLY) return;
    c.doubt = "only the size of the values shows the unit";
    propose_factor(m, c, (Factor){lav_power_of_ten((unsigned)fabs(power)), power < 0, .is_usual = true});
}

/* A small number that has stayed the same fits any factor near 1, and so proves none. */
static bool explains_changes(const Fitting *f, double by) {
    bool is_fine = is_fine_enough(f);
    size_t explained = 0, changed = 0;
    LAV_EACH (pair, f->pairs) {
        if (pair.earlier == pair.later) continue;
        changed++;
        explained += is_fine ? fits(f, pair, by) : fabs(pair.earlier - pair.later * by) <= 1e-9 * fabs(pair.earlier);
    }
    return 2 * changed > f->pairs.count && (double)explained >= 0.7 * (double)changed;
}

/* A list's order may have changed. */
static double greatest(LavData numbers) {
    double most = NAN;
    for (size_t i = 0; i < numbers.count; i++) most = fmax(most, numbers.items[i].place);
    return most;
}

void lav_invent_factor(LavMatcher *m, LavCandidate base) {
    static const LavFeature any_number = {.datatype = {LAV_TYPE_DOUBLE, LAV_XSD "double"}};
    const LavTeacher *teacher = base.target->teacher;
    const LavSeries *earlier = base.target->known.series;
    lav_arena_reset(m->scratch);
    LavSeries numbers = lav_try_recipe(m->scratch, &teacher->trial, &base.recipe, &any_number, lav_screened_rows(m));
    Fitting f = {.earlier_step = 1 / lav_power_of_ten(earlier->places),
                 .later_step = 1 / lav_power_of_ten(numbers.places)};
    if (numbers.values <= numbers.unreadable || base.target->is_key) return;
    for (size_t i = 0; i < teacher->pairing.count && i < numbers.rows.count; i++) {
        LavData before = earlier->rows.items[teacher->pairing.partners[i]], after = numbers.rows.items[i];
        Pair pair = {greatest(before), before.count > 1 || !after.count ? greatest(after) : after.items->place};
        if (isnormal(pair.earlier) && isnormal(pair.later)) LAV_PUSH(m->arena, &f.pairs, pair);
    }
    Factor factor = fit(m->scratch, &f);
    if (factor.fits && explains_changes(&f, multiplier(factor))) {
        base.needs_pairs = true;
        base.slack = slack(&f, multiplier(factor));
        propose_factor(m, base, factor);
        return;
    }
    guess_power(m, base, &numbers);
    base.needs_pairs = true;
    try_temperatures(m, base, &f);
}
