#include "sample/choose.h"

#include <inttypes.h>

#include "base/heap.h"
#include "base/words.h"
#include "sample/shares.h"

/* What must be known before the rows are shared out */

/* Each that is not exhausted then has at least so many. */
static LavStatus find_in_each(LavStrata *s, uint64_t rows, LavError **err) {
    LAV_EACH (stratum, s->sorted) stratum->quota = lav_stratum_size(s, stratum).is_exact ? 0 : rows;
    return lav_strata_fill(s, s->sorted, err);
}

/* With more groups than rows, the first that have any, in a random order, give one each. */
static LavStatus choose_groups(LavStrata *s, uint64_t rows, bool *are_enough, LavError **err) {
    LavStratumList rest = {lav_memdup(s->arena, s->sorted.items, s->sorted.count * sizeof(LavStratum *)),
                           .count = s->sorted.count};
    if (!rest.items) return lav_fail_nomem(err);
    while (rows && rest.count && !s->is_hopeless) {
        LavStratumList next = {.count = rows < rest.count ? rows : rest.count};
        for (size_t i = 0; i < next.count; i++) {
            LavStratum **place = &rest.items[lav_draw_index(&s->random, rest.count)], *stratum = *place;
            *place = rest.items[--rest.count];
            rest.items[rest.count] = stratum;
            stratum->quota = 1;
        }
        next.items = rest.items + rest.count;
        LAV_TRY(lav_strata_fill(s, next, err));
        LAV_EACH (stratum, next) rows -= stratum->quota = stratum->seen > 0;
    }
    *are_enough = !rows;
    return LAV_OK;
}

/* Whether each size is known as well as a uniform sample of so many rows would tell it. In that, a row stands for
 * `unit` of the answer's, and a count is its own variance. */
static bool are_proportions_known(const LavStrata *s, uint64_t rows) {
    enum { DEVIATIONS_IN_INTERVAL = 4 };
    double unit = 0;
    LAV_EACH (stratum, s->sorted) unit += (double)lav_stratum_size(s, stratum).estimate / (double)rows;
    LAV_EACH (stratum, s->sorted) {
        LavStratumSize size = lav_stratum_size(s, stratum);
        double deviation = (double)(size.high - size.low) / DEVIATIONS_IN_INTERVAL;
        if (deviation * deviation > ((double)size.estimate + unit) * unit) return false;
    }
    return true;
}

/* As from ten times as many rows as the sample has, so that their error is a third of what chance alone would make. */
static LavStatus learn_proportions(LavStrata *s, uint64_t rows, LavError **err) {
    enum { LEAST_ROWS = 1000, TIMES = 10 };
    uint64_t enough = TIMES * (rows > LEAST_ROWS ? rows : LEAST_ROWS);
    for (uint64_t trials = enough;; trials *= 2) {
        LAV_TRY(lav_strata_survey(s, trials, err));
        if (are_proportions_known(s, enough) || lav_strata_give_up(s, 2 * (double)trials)) return LAV_OK;
    }
}

static bool is_proportional(const LavStrata *s, const LavSampleOptions *opts) {
    return s->sorted.count > 1 && (opts->at_least || opts->allocation == LAV_ALLOCATION_PROPORTIONAL);
}

static LavStatus learn_sizes(LavStrata *s, const LavSampleOptions *opts, LavError **err) {
    bool needs_proportions = is_proportional(s, opts) && opts->rows;
    if (needs_proportions) LAV_TRY(learn_proportions(s, opts->rows, err));
    return needs_proportions && !opts->at_least ? LAV_OK : find_in_each(s, opts->at_least ? opts->at_least : 1, err);
}

/* Quotas */

static uint64_t at_most(LavWeight number, uint64_t limit) {
    return number < limit ? (uint64_t)number : limit;
}

static LavShare share_of(const LavStrata *s, const LavSampleOptions *opts, const LavStratum *stratum) {
    LavStratumSize size = lav_stratum_size(s, stratum);
    LavWeight most = size.is_exact ? size.estimate : stratum->tickets;
    return (LavShare){.weight = is_proportional(s, opts) ? (double)size.estimate : 1,
                      .least = at_most(most, opts->at_least),
                      .most = s->distinct || !most ? at_most(most, s->capacity) : s->capacity};
}

static LavStatus set_quotas(LavStrata *s, const LavSampleOptions *opts, LavShare *shares, double luck, LavError **err) {
    uint64_t least = 0, groups = 0;
    LAV_EACH (stratum, s->sorted) {
        shares[stratum_index] = share_of(s, opts, stratum);
        least += shares[stratum_index].least;
        groups += shares[stratum_index].least > 0;
    }
    if (opts->rows && least > opts->rows)
        return lav_fail(err, LAV_ERR_QUERY, LAV_NOWHERE, "Raise -n or leave it out, or lower --at-least.",
                        "at least %" PRIu64 " of each of %s, or all of a smaller one, makes %" PRIu64
                        " rows, which is more than %" PRIu64,
                        opts->at_least, lav_amount(s->arena, groups, "group"), least, opts->rows);
    lav_share_out(shares, s->sorted.count, opts->rows ? opts->rows : least, luck);
    LAV_EACH (stratum, s->sorted) stratum->quota = shares[stratum_index].rows;
    return LAV_OK;
}

static bool are_quotas_met(const LavStrata *s) {
    LAV_EACH (stratum, s->sorted)
        if (stratum->seen < stratum->quota && (s->distinct || !stratum->seen)) return false;
    return true;
}

/* Picking */

/* As if all its rows were drawn from with replacement: a draw either repeats an earlier row, or gives any new one. */
static void pick_independently(LavStrata *s, const LavStratum *stratum, LavRowNumbers *out) {
    for (size_t i = 0, different = 0; i < stratum->quota; i++) {
        size_t place = lav_draw_index(&s->random, stratum->seen);
        out->items[out->count++] = stratum->kept.items[place < different ? place : different++];
    }
}

static LavStatus pick(LavStrata *s, LavRowNumbers *out, LavError **err) {
    size_t count = 0;
    LAV_EACH (stratum, s->sorted) count += stratum->quota;
    if (!(out->items = LAV_LARGE_ARRAY(s->arena, size_t, count))) return lav_fail_nomem(err);
    LAV_EACH (stratum, s->sorted) {
        lav_shuffle(&s->random, stratum->kept.items, stratum->kept.count);
        if (stratum->is_exhausted && !s->distinct) {
            pick_independently(s, stratum, out);
        } else {
            for (size_t i = 0; i < stratum->quota; i++) out->items[out->count++] = stratum->kept.items[i];
        }
    }
    lav_shuffle(&s->random, out->items, out->count);
    return LAV_OK;
}

LavStatus lav_choose_rows(LavStrata *s, const LavSampleOptions *opts, LavRowNumbers *out, LavError **err) {
    *out = (LavRowNumbers){0};
    LavShare *shares = LAV_LARGE_ARRAY(s->arena, LavShare, s->sorted.count);
    if (!shares) return lav_fail_nomem(err);
    double luck = lav_draw_fraction(&s->random);
    bool is_done = false;
    if (s->sorted.count > opts->rows && !is_proportional(s, opts) && !opts->at_least)
        LAV_TRY(choose_groups(s, opts->rows, &is_done, err));
    if (is_done) return pick(s, out, err);
    LAV_TRY(learn_sizes(s, opts, err));
    /* A stratum that falls short is exhausted by then, and so has its true size in the next round. */
    while (!s->is_hopeless) {
        LAV_TRY(set_quotas(s, opts, shares, luck, err));
        LAV_TRY(lav_strata_fill(s, s->sorted, err));
        if (!s->is_hopeless && are_quotas_met(s)) return pick(s, out, err);
    }
    return LAV_OK;
}
