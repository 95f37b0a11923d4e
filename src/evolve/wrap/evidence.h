/* What values say of whether a recipe gives an earlier attribute: row by row in the pairs, and as a whole. */
#ifndef LAV_EVOLVE_WRAP_EVIDENCE_H
#define LAV_EVOLVE_WRAP_EVIDENCE_H

#include "evolve/wrap/pairing.h"

/* What an earlier attribute held. */
typedef struct {
    const LavSeries *series;
    LavType type;
    LavMap counts;          /* of each loose hash */
    LAV_VEC(double) places; /* ascending */
    bool are_numbers;       /* if only as text */
    bool is_coded;          /* a few values, which repeat */
} LavKnownValues;

LavKnownValues lav_know_values(LavArena *arena, const LavSeries *series, LavType type);

typedef struct {
    size_t compared; /* pairs in which both have values */
    size_t agreed;   /* of those, up to rounding and spelling, or with a list that has grown */
    size_t exact;
    size_t lost, gained; /* pairs in which only the earlier has a value, and only the later */
    double bits; /* how much likelier that is if they are the same, with a few updates, than if they are unrelated */
    bool tracks; /* numbers or dates are near their earlier ones, as if they moved with time */
    bool shifts; /* nearly all numbers are much greater than their earlier ones, or much less */
} LavAgreement;

/* `series` is in the pairing's order. A number may be `slack` from the earlier one. */
LavAgreement lav_agreement(LavArena *arena, const LavKnownValues *known, const LavPairing *pairing,
                           const LavSeries *series, double slack);
/* Both have values. */
bool lav_data_agree(LavData earlier, LavData later, double slack);
/* Whether they differ in some row in which both have values. */
bool lav_series_differ(const LavSeries *a, const LavSeries *b, double slack);

static inline double lav_agreed_share(const LavAgreement *agreement) {
    return agreement->compared ? (double)agreement->agreed / (double)agreement->compared : 0;
}

typedef struct {
    double alike;     /* from 0 to 1 */
    double contained; /* the share of the values that the earlier had too */
    size_t distinct;  /* such values */
    bool jumps;       /* to another scale, century or set of codes */
    double scale;     /* the earlier median over the new, for numbers; else 0 */
} LavLikeness;

LavLikeness lav_likeness(LavArena *arena, const LavKnownValues *known, const LavSeries *series);

#endif
