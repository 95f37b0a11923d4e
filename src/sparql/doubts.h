/* What is valid SPARQL, but can hardly be what was meant. */
#ifndef LAV_SPARQL_DOUBTS_H
#define LAV_SPARQL_DOUBTS_H

#include "sparql/algebra.h"

/* Warns of each REGEX, REPLACE and operator whose constants make it an error for every row, which a FILTER would take
 * for false. */
LavStatus lav_warn_of_doubts(const LavAlgebra *algebra, const LavMonitor *monitor, LavError **err);

#endif
