/* Finding the files that a mapping reads, and what they hold. */
#ifndef LAV_IMPORT_SOURCES_H
#define LAV_IMPORT_SOURCES_H

#include "import/mapping.h"

/* Either may be NULL. */
typedef struct {
    const char *base;     /* a folder, or a SQLite file */
    const char *database; /* a SQLite file */
} LavSourcePlaces;

/* Completes each logical source and reference. One that leads nowhere is a fault. */
LavStatus lav_mapping_find_sources(LavArena *arena, LavMapping *mapping, LavSourcePlaces places,
                                   const LavMonitor *monitor, LavError **err);
/* After that. A lav:join compares text, so a join that SQL would decide otherwise becomes a triples map of its own,
 * over a query that does it. A join without conditions between different records is a fault. */
LavStatus lav_mapping_settle_joins(LavArena *arena, LavMapping *mapping, const LavMonitor *monitor, LavError **err);

#endif
