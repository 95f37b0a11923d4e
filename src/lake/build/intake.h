/* Reading files into new shards, on all processors. A shard is written whenever enough tables have been read, so memory
 * does not grow with the lake. */
#ifndef LAV_LAKE_BUILD_INTAKE_H
#define LAV_LAKE_BUILD_INTAKE_H

#include "lake/store/listing.h"

/* See lav_contents_weight(). A table that weighs more has a shard to itself. */
enum { LAV_FULL_SHARD = 1 << 24 };

typedef struct {
    LavListed listed;
    bool is_wanted;
    LAV_VEC(LavLakeEntry *) entries; /* of one that was wanted: at least one */
} LavIntakeFile;

typedef struct {
    LavArena *arena; /* for the entries */
    LavLakePlace place;
    const LavMonitor *monitor;
    uint64_t most_values;
    uint64_t full_shard;
    LAV_VEC(LavIntakeFile) files;
    LavManifest *manifest; /* gets each shard that is written, even if the run then fails */
} LavIntake;

LavStatus lav_take_in(LavIntake *intake, LavError **err);
/* For a shard or a manifest. */
uint64_t lav_fresh_id(void);

#endif
