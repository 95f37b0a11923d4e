#include "sample/strata.h"

#include <math.h>

#include "base/heap.h"
#include "base/map.h"

enum { BATCH = 1 << 15 };

/* Groups */

static LavStatus begin(LavStrata *s, LavError **err) {
    bool is_owned = lav_packed_own(s->arena, &s->rows) && lav_numbering_own(s->arena, &s->groups) &&
                    LAV_OWN_HEAP(s->arena, &s->waiting);
    return is_owned ? LAV_OK : lav_fail_nomem(err);
}

static LavStatus add_stratum(LavStrata *s, LavWeight tickets, LavError **err) {
    LavStratum *stratum = LAV_NEW(s->arena, LavStratum);
    LavValue *values = LAV_NEW_ARRAY(s->arena, LavValue, s->group.count + 1);
    uint32_t number = (uint32_t)s->numbered.count;
    LavStr key = s->group.count ? lav_str_copy(s->arena, lav_packed_row(&s->groups.keys, number)) : LAV_STR("");
    if (!stratum || !values || !key.data) return lav_fail_nomem(err);
    lav_unpack_values(key, values, s->group.count);
    *stratum = (LavStratum){number, values, s->group.count, tickets, .is_exhausted = !tickets};
    LAV_PUSH(s->arena, &s->numbered, stratum);
    if (tickets || !s->urn || !s->group.count) LAV_PUSH(s->arena, &s->sorted, stratum);
    s->tickets += tickets;
    return lav_arena_status(s->arena, err);
}

static int compare_strata(const void *a, const void *b) {
    const LavStratum *x = *(LavStratum *const *)a, *y = *(LavStratum *const *)b;
    int order = 0;
    for (size_t i = 0; i < x->value_count && !order; i++) order = lav_value_compare(x->values[i], y->values[i]);
    return order;
}

/* Each row that was seen is as likely as any other to be among those kept (Vitter's algorithm R). */
static LavStatus see(LavStrata *s, LavStratum *stratum, const LavValue *row, LavError **err) {
    size_t place = stratum->seen++;
    if (place >= s->capacity) place = s->capacity ? lav_draw_index(&s->random, stratum->seen) : SIZE_MAX;
    if (place >= s->capacity) return LAV_OK;
    if (place == stratum->kept.count && !LAV_PUSH(s->arena, &stratum->kept, 0)) return lav_fail_nomem(err);
    stratum->kept.items[place] = s->rows.ends.count;
    lav_pack_values(&s->rows.bytes, row, s->width);
    return lav_packed_end_row(&s->rows, err);
}

LavStatus lav_strata_of_rows(LavStrata *s, LavCursor *rows, LavError **err) {
    LAV_TRY(begin(s, err));
    if (!s->group.count) LAV_TRY(add_stratum(s, 0, err));
    for (uint64_t count = 0;; count++) {
        const LavValue *row;
        uint32_t number = 0;
        LAV_TRY(rows->next(rows, &row, err));
        if (!row) break;
        if (count % BATCH == 0) lav_progress(s->monitor, "reading the answer", count, 0);
        LAV_EACH (column, s->group) lav_pack_key(&s->groups.key, &row[column], 1);
        if (s->group.count) LAV_TRY(lav_number_written(&s->groups, &number, err));
        if (number == s->numbered.count) LAV_TRY(add_stratum(s, 0, err));
        LAV_TRY(see(s, s->numbered.items[number], row, err));
    }
    LAV_SORT(s->sorted, compare_strata);
    return LAV_OK;
}

LavStatus lav_strata_of_joins(LavStrata *s, const LavLocalJob *job, LavDividedJoins joins, LavError **err) {
    LAV_TRY(begin(s, err));
    LAV_TRY(lav_urn_new(s->arena, job, joins, &s->groups, &s->urn, err));
    size_t count = s->group.count ? lav_numbered(&s->groups) : 1;
    for (uint32_t group = 0; group < count; group++) LAV_TRY(add_stratum(s, lav_urn_size(s->urn, group), err));
    LAV_SORT(s->sorted, compare_strata);
    return LAV_OK;
}

/* Tickets */

static LavStatus take_row(void *context, const LavTicket *ticket, const LavValue *row, LavError **err) {
    LavStrata *s = context;
    LavStratum *stratum = s->numbered.items[ticket->group];
    s->won++;
    if (stratum->is_exhausted) return see(s, stratum, row, err);
    stratum->won++;
    uint64_t hash = lav_hash(ticket->group, (LavStr){(const char *)&ticket->number, sizeof ticket->number});
    if (!s->distinct || lav_hash_set_add(s->arena, &s->drawn, hash)) return see(s, stratum, row, err);
    return lav_arena_status(s->arena, err);
}

static LavStatus redeem_waiting(LavStrata *s, LavError **err) {
    size_t count = s->waiting.count;
    s->waiting.count = 0;
    s->tried += count;
    lav_progress(s->monitor, "drawing", s->tried, 0);
    LAV_TRY(lav_check_interrupt(s->monitor, err));
    return count ? lav_urn_redeem(s->urn, s->waiting.items, count, (LavRowTaker){take_row, s}, err) : LAV_OK;
}

static LavStatus hand_in(LavStrata *s, const LavStratum *stratum, LavWeight number, LavError **err) {
    if (!LAV_HEAP_PUSH(&s->waiting, (LavTicket){number, stratum->number})) return lav_fail_nomem(err);
    return s->waiting.count < BATCH ? LAV_OK : redeem_waiting(s, err);
}

static LavStatus draw(LavStrata *s, LavStratum *stratum, uint64_t count, LavError **err) {
    stratum->tried += count;
    while (count--) LAV_TRY(hand_in(s, stratum, lav_draw_below(&s->random, stratum->tickets), err));
    return LAV_OK;
}

static LavStatus exhaust(LavStrata *s, LavStratum *stratum, LavError **err) {
    stratum->is_exhausted = true;
    stratum->seen = stratum->kept.count = 0;
    for (LavWeight number = 0; number < stratum->tickets; number++) LAV_TRY(hand_in(s, stratum, number, err));
    return LAV_OK;
}

/* Drawing. Each choice goes by counts alone, never by which rows came, so it favours none. */

/* SQLite goes through a join about eight times as fast as tickets are redeemed. */
bool lav_strata_give_up(LavStrata *s, double trials) {
    enum { SPEED = 8, FEW = 1 << 21 };
    if (trials <= FEW || !lav_urn_has_blanks(s->urn)) return false;
    double rows = (double)s->tickets * (double)s->won / (double)(s->tried + 1);
    s->is_hopeless = trials > ((double)lav_urn_paths(s->urn) + rows) / SPEED;
    if (s->is_hopeless || s->has_warned) return s->is_hopeless;
    s->has_warned = true;
    lav_warn(s->monitor, LAV_ERR_QUERY, LAV_NOWHERE, "--count tells how many pass, and --timeout sets a limit.",
             "so few of the rows drawn pass the filters and close the cycles that this may take long");
    return false;
}

static bool is_short(const LavStratum *stratum) {
    return !stratum->is_exhausted && stratum->seen < stratum->quota;
}

static double trials_to_come(const LavStratum *stratum) {
    return ceil((double)(stratum->quota - stratum->seen) * (double)(stratum->tried + 1) / (double)(stratum->seen + 1));
}

static bool is_poor(const LavStratum *stratum) {
    enum { BEARABLE = 16 };
    return stratum->tried + 1 > BEARABLE * (stratum->seen + 1);
}

/* Going through all the tickets is what ends the search for rows that are not there. */
static LavStatus draw_towards_quota(LavStrata *s, LavStratum *stratum, LavError **err) {
    enum { FIRST_TRIALS = 256, GROWTH = 3 };
    double tried = (double)stratum->tried, to_come = trials_to_come(stratum);
    if ((is_poor(stratum) || s->distinct) && tried + to_come >= (double)stratum->tickets)
        return exhaust(s, stratum, err);
    return draw(s, stratum, (uint64_t)fmin(to_come, GROWTH * tried + FIRST_TRIALS), err);
}

LavStatus lav_strata_fill(LavStrata *s, LavStratumList strata, LavError **err) {
    while (!s->is_hopeless) {
        bool is_full = true;
        double in_vain = 0;
        LAV_EACH (stratum, strata) {
            is_full &= !is_short(stratum);
            if (is_short(stratum) && is_poor(stratum))
                in_vain += fmin((double)stratum->tried + trials_to_come(stratum), (double)stratum->tickets);
        }
        if (is_full || lav_strata_give_up(s, in_vain)) break;
        LAV_EACH (stratum, strata)
            if (is_short(stratum)) LAV_TRY(draw_towards_quota(s, stratum, err));
        LAV_TRY(redeem_waiting(s, err));
    }
    return LAV_OK;
}

/* Sizes */

/* The interval is Wilson's (1927), which holds even where no ticket won, or all did. */
static LavStratumSize estimate_size(LavWeight all, uint64_t trials, uint64_t wins) {
    if (!trials) return (LavStratumSize){all, 0, all, false};
    const double z = 1.959964;
    double tried = (double)trials, won = (double)wins, scale = (double)all / (tried + z * z);
    double middle = won + z * z / 2, spread = z * sqrt(won * (tried - won) / tried + z * z / 4);
    LavWeight estimate = (LavWeight)round((double)all * (won / tried));
    LavWeight low = wins ? (LavWeight)fmax(scale * (middle - spread), 1) : 0;
    LavWeight high = (LavWeight)ceil(scale * (middle + spread));
    return (LavStratumSize){estimate < all ? estimate : all, low, high < all ? high : all, false};
}

LavStratumSize lav_stratum_size(const LavStrata *s, const LavStratum *stratum) {
    if (!stratum->is_exhausted && lav_urn_has_blanks(s->urn))
        return estimate_size(stratum->tickets, stratum->tried, stratum->won);
    LavWeight size = stratum->is_exhausted ? stratum->seen : stratum->tickets;
    return (LavStratumSize){size, size, size, true};
}

LavStatus lav_strata_survey(LavStrata *s, uint64_t trials, LavError **err) {
    enum { FEWEST = 4, FEW = 100 };
    double least = fmax(FEWEST, fmin(FEW, (double)trials / (double)s->sorted.count));
    LAV_EACH (stratum, s->sorted) {
        if (lav_stratum_size(s, stratum).is_exact) continue;
        double share = round(fmax((double)trials * ((double)stratum->tickets / (double)s->tickets), least));
        LAV_TRY(share >= (double)stratum->tickets ? exhaust(s, stratum, err) : draw(s, stratum, (uint64_t)share, err));
    }
    return redeem_waiting(s, err);
}

static LavStatus count_row(void *count, const LavTicket *ticket, const LavValue *row, LavError **err) {
    (void)ticket, (void)row, (void)err;
    ++*(uint64_t *)count;
    return LAV_OK;
}

/* Of the strata whose sizes are not known, which have `open` tickets. Each gets its share, rounded by chance. */
static LavStatus estimate_open(LavStrata *s, LavWeight open, LavStratumSize *out, LavError **err) {
    double due = lav_draw_fraction(&s->random);
    uint64_t won = 0;
    LAV_EACH (stratum, s->sorted) {
        if (lav_stratum_size(s, stratum).is_exact) continue;
        for (due += BATCH * ((double)stratum->tickets / (double)open); (double)s->waiting.count + 1 <= due;) {
            LavTicket ticket = {lav_draw_below(&s->random, stratum->tickets), stratum->number};
            if (!LAV_HEAP_PUSH(&s->waiting, ticket)) return lav_fail_nomem(err);
        }
    }
    size_t count = s->waiting.count;
    s->waiting.count = 0;
    LAV_TRY(lav_urn_redeem(s->urn, s->waiting.items, count, (LavRowTaker){count_row, &won}, err));
    *out = estimate_size(open, count, won);
    return LAV_OK;
}

static LavStatus exhaust_open(LavStrata *s, LavError **err) {
    LAV_EACH (stratum, s->sorted)
        if (!stratum->is_exhausted) LAV_TRY(exhaust(s, stratum, err));
    return redeem_waiting(s, err);
}

LavStatus lav_strata_total(LavStrata *s, LavStratumSize *out, LavError **err) {
    LavWeight open = 0, known = 0;
    *out = (LavStratumSize){.is_exact = true};
    LAV_EACH (stratum, s->sorted) open += lav_stratum_size(s, stratum).is_exact ? 0 : stratum->tickets;
    if (open) LAV_TRY(open > BATCH ? estimate_open(s, open, out, err) : exhaust_open(s, err));
    LAV_EACH (stratum, s->sorted) {
        LavStratumSize size = lav_stratum_size(s, stratum);
        known += size.is_exact ? size.estimate : 0;
    }
    *out = (LavStratumSize){out->estimate + known, out->low + known, out->high + known, out->is_exact};
    return LAV_OK;
}
