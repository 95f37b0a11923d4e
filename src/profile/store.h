/* The profiles of a workspace's wrappers, each a file in its cache. */
#ifndef LAV_PROFILE_STORE_H
#define LAV_PROFILE_STORE_H

#include "catalog/rdf/graph.h"
#include "profile/profile.h"

/* `table` is a wrapper. A cache that can't be written to is only a warning. */
LavStatus lav_profile_keep(LavArena *arena, const LavTable *table, const LavTableProfile *profile, LavError **err);
/* States the profiles that still hold, and warns of the others. Nothing is fetched: a remote source is judged by the
 * copy that was kept of it. */
LavStatus lav_profiles_recall(LavArena *arena, const LavModel *model, LavFetchPolicy fetching,
                              const LavMonitor *monitor, LavGraph *out, LavError **err);

#endif
