/* Bringing an index up to date. New and changed files go into new shards, and the tables that they replace only die.
 * Where too much of a shard is dead, or small shards have become many, their live files are read again too. */
#ifndef LAV_LAKE_BUILD_UPDATE_H
#define LAV_LAKE_BUILD_UPDATE_H

#include "lake/lake.h"

typedef struct {
    bool is_thorough; /* every checksum is checked, and files that were skipped for a passing reason are tried */
    bool starts_afresh;
    bool is_hurried;      /* a sound index is left as it is if there is much to read */
    uint64_t most_values; /* 0 for as before */
    uint64_t full_shard;  /* 0 for the usual */
} LavUpdateOptions;

/* Of files. */
typedef struct {
    size_t added, changed, removed, unchanged;
    bool are_put_off;
} LavLakeChanges;

/* Waits for any other update, and leaves the lake loaded and sound. After a failure the index is as it was. */
LavStatus lav_lake_update(LavLake *lake, LavUpdateOptions opts, LavLakeChanges *changes, LavError **err);

#endif
