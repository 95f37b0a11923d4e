/* Telling a dependency's errors from its true exceptions. */
#ifndef LAV_REPAIR_CREDIT_H
#define LAV_REPAIR_CREDIT_H

#include "repair/mending.h"

/* After a count: finds each witness's mixed groups and stray values. */
LavStatus lav_mark_dissent(LavMending *m);
/* After that: gives each its credit. */
LavStatus lav_give_credit(LavMending *m);

/* Whether the cell's value, which is not its group's, seems a slip of that. */
bool lav_seems_slip(const LavMending *m, const LavRuleWitness *witness, uint32_t value, uint32_t expected);

#endif
