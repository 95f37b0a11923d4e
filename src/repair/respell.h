/* Mending misspellings that no dependency has on its right. */
#ifndef LAV_REPAIR_RESPELL_H
#define LAV_REPAIR_RESPELL_H

#include "repair/mending.h"

/* Both need a fresh count, and leave it stale. */

/* A value that the references lack becomes the nearest that they have. */
LavStatus lav_respell_by_references(LavMending *m);
/* A rare value becomes a common one that it misspells. */
LavStatus lav_respell_by_frequency(LavMending *m);

/* When all is mended. */
LavStatus lav_list_omissions(LavMending *m, LavRepairs *out);

#endif
