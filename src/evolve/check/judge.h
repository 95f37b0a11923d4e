/* Holding a wrapper's documents against its baseline. Lack of memory marks the findings' arena. */
#ifndef LAV_EVOLVE_CHECK_JUDGE_H
#define LAV_EVOLVE_CHECK_JUDGE_H

#include "evolve/check/findings.h"
#include "evolve/check/lots.h"

typedef struct {
    LavFindings *findings;
    const LavWrapper *wrapper;
    LavLots lots;
    const LavPortrait *baseline;
    const LavPortrait *recent; /* of the last check that found no jump, which gradual growth has led to; may be NULL */
    bool is_first;             /* the baseline is only now being made, of these very lots */
    bool is_whole;             /* no document is missing from the lots for a fault */
} LavInquiry;

/* Of each attribute: jumps in its profile, and whether it has gone empty. Then the number of rows. */
void lav_judge_profile(const LavInquiry *inquiry);
/* The faults that this finds, for an inquiry that has no findings of its own. */
LavStatus lav_find_jumps(LavArena *arena, LavInquiry inquiry, LavFindingList *out, LavError **err);
void lav_judge_unreadable(const LavInquiry *inquiry);
void lav_judge_duplicates(const LavInquiry *inquiry);

/* The field that the attribute reads, or else its name. */
const char *lav_field_of(const LavWrapper *wrapper, const LavAttribute *attribute);

#endif
