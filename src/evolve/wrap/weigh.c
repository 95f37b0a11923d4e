/* A candidate's odds. Names, the values as a whole and the pairs each add bits, and invented steps cost some. */
#include "evolve/wrap/match.h"

#define STRANGER (-6.0) /* a field of which nothing is known */
#define SAME_NAME 10.0  /* on top of that */
#define SAME_PATH 6.0
#define NO_NEWS (-5.0)  /* the field was there beside the attribute */
#define POSITION (-0.5) /* a list's order may change, so its members' kinds are the safer way */

#define PROFILE 1.5        /* for or against */
#define MISFIT (-6.0)      /* values of another kind or size */
#define KNOWN_VALUES 6.5   /* from another source, which few unrelated fields would have */
#define UNREADABLE (-12.0) /* if all were */

#define PARTLY 4.0      /* at most, from pairs of which too many differ */
#define VOLATILE (-2.0) /* at most against a path that stayed: some values change all the time */
#define FLAWLESS 3.0    /* that no pair differs, however few the values are */
#define SAME_WORD 9.0   /* the same where that is one word, which an unrelated field would hardly have */
#define PROOF 14.0      /* from the pairs alone, less the steps' cost */

#define TO_THE_LETTER 4.0 /* of rank, for each pair that agrees exactly: more than a small step costs */

double lav_proven_share(const LavCandidate *c) {
    const LavAgreement *a = &c->agreement;
    return a->compared > c->learnt && a->agreed >= c->learnt
               ? (double)(a->agreed - c->learnt) / (double)(a->compared - c->learnt)
               : 0;
}

bool lav_is_borne_out(const LavCandidate *c) {
    return lav_has_enough_pairs(c) && lav_proven_share(c) >= LAV_MOSTLY && c->agreement.bits - c->cost >= PROOF;
}

/* A value that all rows have tells no rows apart, but may still tell the field. */
static double for_agreeing_throughout(const LavCandidate *c) {
    const LavKnownValues *known = &c->target->known;
    bool is_word = lav_target_type(c->target) == LAV_TYPE_STRING && !known->are_numbers;
    return c->agreement.exact < c->agreement.compared || c->learnt ? 0 : is_word ? SAME_WORD : FLAWLESS;
}

static double from_pairs(const LavCandidate *c) {
    const LavAgreement *a = &c->agreement;
    double floor = c->is_same_path ? VOLATILE : STRANGER, share = lav_proven_share(c);
    if (!lav_has_enough_pairs(c)) return fmax(floor / 2, fmin(a->bits, SAME_PATH));
    if (share >= LAV_MOSTLY) return fmax(floor, a->bits + for_agreeing_throughout(c));
    if (a->tracks || (share >= LAV_FAIRLY && a->bits > 0)) return PARTLY;
    return fmax(floor, fmin(a->bits, 0));
}

static double from_profile(const LavCandidate *c) {
    const LavLikeness *likeness = &c->likeness;
    const LavKnownValues *known = &c->target->known;
    if (!known->series->values || lav_is_borne_out(c)) return 0;
    bool is_other_text = !c->is_same_path && !known->places.count && likeness->alike < LAV_SELDOM;
    if (likeness->jumps || c->agreement.shifts || is_other_text) return MISFIT;
    bool are_known = c->target->teacher->kind == LAV_TEACHER_FOREIGN && !c->agreement.compared &&
                     !known->places.count && likeness->distinct >= LAV_ENOUGH_PAIRS &&
                     likeness->contained >= LAV_MOSTLY;
    return PROFILE * (2 * likeness->alike - 1) + (are_known ? KNOWN_VALUES : 0);
}

static double from_names(const LavMatcher *m, const LavCandidate *c) {
    const LavSampledField *field = c->recipe.field;
    if (c->is_same_path) return SAME_PATH;
    return STRANGER + SAME_NAME * c->kinship + (lav_was_there(m, field) ? NO_NEWS : 0) +
           (field && field->is_position ? POSITION : 0);
}

void lav_weigh(const LavMatcher *m, LavCandidate *c, const LavSeries *series) {
    const LavAgreement *a = &c->agreement;
    if (lav_is_placed(&c->recipe)) {
        c->odds = c->rank = c->doubt ? -LAV_SURE : SAME_PATH - LAV_SURE;
        return;
    }
    c->odds = from_names(m, c) + from_pairs(c) + from_profile(c) + UNREADABLE * lav_unreadable_share(series) - c->cost;
    c->rank = c->odds;
    /* A value where there was none is a miss too, if the steps have made it. */
    if (lav_proven_share(c) >= LAV_FAIRLY)
        c->rank += TO_THE_LETTER * ((double)a->exact - (c->takes_part ? (double)a->gained : 0));
}
