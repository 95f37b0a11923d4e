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
/* Leaves out what a wrapper would combine otherwise than the mapping does: RML takes every combination of two lists,
 * and a wrapper pairs them by position. */
void lav_mapping_settle_lists(LavArena *arena, LavMapping *mapping);

#endif
