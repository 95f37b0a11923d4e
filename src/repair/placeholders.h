/* Cells such as "N/A" count as missing while the evidence is weighed. As values they would make groups of unrelated
 * rows, and dissent that agrees, and so discredit every dependency of their columns. */
#ifndef LAV_REPAIR_PLACEHOLDERS_H
#define LAV_REPAIR_PLACEHOLDERS_H

#include "repair/mending.h"

/* Spares those that behave as true values, such as "NA" for Namibia. It needs a fresh count, and leaves it stale. */
LavStatus lav_hide_placeholders(LavMending *m);
/* Puts back those whose cells were not filled. */
void lav_restore_placeholders(LavMending *m);

#endif
