/* Making a merge's tables. */
#ifndef LAV_ENGINE_MERGE_TABLES_H
#define LAV_ENGINE_MERGE_TABLES_H

#include "engine/merge/layout.h"
#include "engine/merge/registry.h"

/* `entries` has one for each place, with the main table's name in `merge`. This fills in where each property went. */
LavStatus lav_tables_make(const LavMerging *merging, const LavLayout *layout, LavEntries entries, LavError **err);

#endif
