/* Changing cells that go against their dependencies. */
#ifndef LAV_REPAIR_OUTVOTE_H
#define LAV_REPAIR_OUTVOTE_H

#include "repair/mending.h"

/* Both need a fresh count, and leave it stale. The first mends only misspellings. */
LavStatus lav_outvote_slips(LavMending *m);
/* In each row it fills what is missing, and makes the one other change that best restores the dependencies. */
LavStatus lav_outvote(LavMending *m);

LavStatus lav_list_violations(const LavMending *m, LavRepairs *out);

#endif
