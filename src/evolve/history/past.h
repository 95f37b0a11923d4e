/* A wrapper's last good rows: those that it read before its documents changed under it, or went away. */
#ifndef LAV_EVOLVE_HISTORY_PAST_H
#define LAV_EVOLVE_HISTORY_PAST_H

#include "engine/load/records.h"

typedef struct LavPast LavPast;

/* Finds them without going to any source: in what was kept of a fetch, in its files if they still fit and are not
 * known to have gone wrong, or in its snapshot. `*out` lasts as long as `arena`, and is NULL if there are none. */
LavStatus lav_past_open(LavArena *arena, const LavModel *model, const LavWrapper *wrapper, const LavMonitor *monitor,
                        LavPast **out, LavError **err);

/* The documents that they are read from by the wrapper's own paths; none if only the rows are left. */
LavDocuments lav_past_documents(const LavPast *past);

/* As lav_records_read(), any number of times, and without warnings. Where only the rows are left, an attribute that
 * fills no feature may have no values. */
LavStatus lav_past_read(const LavPast *past, LavCellSink *sink, LavError **err);

#endif
