/* Asking dependencies about a row. */
#ifndef LAV_REPAIR_WITNESS_H
#define LAV_REPAIR_WITNESS_H

#include "repair/mending.h"

/* Adds one for the table, and one for each reference that has the rule's columns. */
LavStatus lav_call_witnesses(LavMending *m, const LavRepairRule *rule);
/* Counts the votes again, for the table as it is now. */
LavStatus lav_recount(LavMending *m);

/* What the other rows of a group have on the right. */
typedef struct {
    uint32_t value;   /* LAV_BLANK if they can't say */
    uint32_t support; /* those that have it */
    uint32_t dissent; /* those that have another */
    uint32_t group;
} LavOpinion;

LavOpinion lav_opinion(const LavRuleWitness *witness, LavTrialRow trial);

/* The weight of the dependencies with a column that a row keeps, and of those that it breaks by more than a slip
 * elsewhere. */
typedef struct {
    int kept, broken;
} LavStanding;

LavStanding lav_standing(const LavMending *m, LavTrialRow trial);
/* A reference outweighs a firm rule, and that a usual one. */
int lav_witness_weight(const LavRuleWitness *witness);
/* Whether the row's group has the value on trial, or the row has what that value gives and few others do. To lie in
 * Asia, as Iran does, doesn't make Iraq a slip of it. */
bool lav_is_singled_out(const LavMending *m, LavTrialRow trial);
/* Whether a witness of at least `weight` expects the cell to have what it has. */
bool lav_is_upheld(const LavMending *m, LavCellPlace place, int weight);

#endif
