/* The manifest says which files a lake had, and which shard has each of their tables. Replacing it is what makes a new
 * state of the index count. A shard's table that it doesn't name is dead. */
#ifndef LAV_LAKE_STORE_MANIFEST_H
#define LAV_LAKE_STORE_MANIFEST_H

#include "lake/store/sections.h"

#define LAV_MANIFEST_FILE "manifest"

typedef enum {
    LAV_ENTRY_WHOLE,
    LAV_ENTRY_UNTIDY,  /* it could be read only with some tolerance, or rows were left out */
    LAV_ENTRY_PARTIAL, /* some of its columns have too many values */
    LAV_ENTRY_SKIPPED
} LavEntryState;

typedef struct {
    uint64_t stamp; /* of its file */
    uint64_t rows;
    uint32_t shard, place; /* the shard's number in the manifest, and its own there; unless it is skipped */
    uint32_t weight;       /* see lav_contents_weight() */
    uint8_t state;         /* a LavEntryState */
    uint8_t tolerance;     /* a LavTolerance */
    uint8_t may_recover;   /* it is skipped for a reason that may pass while its file stays the same */
    uint8_t is_missed;     /* it is skipped, and yet seems to hold data */
} LavEntryFacts;

/* A table, or what was skipped. */
typedef struct {
    const char *name;
    const char *path;             /* of its file, from the lake's folder */
    const char *member, *records; /* these and the next may be NULL */
    const char *note;             /* why it is not whole */
    LavEntryFacts facts;
} LavLakeEntry;

typedef struct {
    uint32_t name, path, member, records, note, unused; /* in `texts`; 0 is none */
    LavEntryFacts facts;
} LavStoredEntry;

typedef struct {
    uint64_t stamp, path;
} LavStoredFolder;

typedef struct {
    uint64_t id;
    uint64_t weight; /* with its dead tables */
} LavStoredShard;

typedef struct {
    LAV_VEC(LavStoredEntry) entries; /* by path */
    LAV_VEC(LavStoredFolder) folders;
    LAV_VEC(LavStoredShard) shards;
    LAV_VEC(char) texts;
    uint64_t most_values; /* of a table */
    uint64_t id;          /* new for each manifest */
} LavManifest;

LavStatus lav_manifest_map(LavArena *arena, const char *home, LavManifest *out, LavStoredState *state, LavError **err);
LavLakeEntry lav_manifest_entry(const LavManifest *manifest, size_t index);

/* For one that is being made, which starts zeroed. Lack of memory marks the arena. */
void lav_manifest_add_entry(LavArena *arena, LavManifest *manifest, const LavLakeEntry *entry);
void lav_manifest_add_folder(LavArena *arena, LavManifest *manifest, const char *path, uint64_t stamp);
LavStatus lav_manifest_write(LavArena *arena, const char *home, const LavManifest *manifest, const LavMonitor *monitor,
                             LavError **err);

#endif
