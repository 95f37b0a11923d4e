/* How two tables differ, whose rows are told apart by their first cells. */
#ifndef LAV_SERVER_ROUTES_DIFFERENCE_H
#define LAV_SERVER_ROUTES_DIFFERENCE_H

#include "base/map.h"
#include "server/exchange.h"

/* A copy of the earlier table, which lasts as long as the exchange. A zeroed one has no rows. */
typedef struct {
    LavTexts columns;
    LavMap rows; /* from the first cell to an array of them all */
} Baseline;

/* These two read the rows to their end. */
LavStatus baseline_read(Exchange *exchange, LavRows *rows, Baseline *out, LavError **err);
/* Adds the member "difference", in which all is counted and the first changes are listed. */
LavStatus difference_put(Exchange *exchange, const Baseline *before, LavRows *after, LavError **err);

#endif
