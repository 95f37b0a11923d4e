/* What is behind LavLake: one state of a lake's index, which never changes. */
#ifndef LAV_LAKE_LAKE_H
#define LAV_LAKE_LAKE_H

#include "lake/store/manifest.h"
#include "lake/store/place.h"
#include "lake/store/shard.h"

/* A table goes by its entry's number in the manifest, so tables sort by their paths. */
#define LAV_NO_TABLE UINT32_MAX

typedef struct {
    LavShard data;
    uint64_t id;
    LavStoredState state;
    uint32_t *tables;      /* the lake's number for each of its own; LAV_NO_TABLE for a dead one */
    uint32_t first_column; /* the lake's columns are numbered shard by shard, dead ones too */
} LavLakeShard;

struct LavLake {
    LavArena *arena;           /* owns the lake itself */
    LavWorkspace *workspace;   /* may be NULL */
    const LavMonitor *monitor; /* never NULL */
    LavLakePlace place;
    LavStoredState state; /* of the manifest */
    LavManifest manifest;
    LAV_VEC(LavLakeShard) shards;
    uint32_t table_count, column_count;
};

/* Maps the index at `lake->place` into `lake->arena`. What is not sound is only marked so. */
LavStatus lav_lake_load(LavLake *lake, bool trusts_seals, LavError **err);
bool lav_lake_is_sound(const LavLake *lake);
/* The table of that name, or LAV_NO_TABLE. */
uint32_t lav_lake_table_named(const LavLake *lake, const char *name);
/* A hint for a name that no table has, or NULL. */
const char *lav_lake_advise(const LavLake *lake, LavArena *arena, const char *name);
/* Such a name is an error here. */
LavStatus lav_lake_require_table(const LavLake *lake, LavArena *arena, const char *name, uint32_t *out, LavError **err);

/* What only some searches need is made on first use. This maps it, or else has `make` fill `data`, and keeps that if
 * the index can be written to. */
LavStatus lav_lake_derive(LavArena *arena, const LavLake *lake, LavSectionFile file, void *data,
                          LavStatus (*make)(LavArena *arena, void *data, LavError **err), LavError **err);

static inline LavLakeEntry lav_lake_entry(const LavLake *lake, uint32_t table) {
    return lav_manifest_entry(&lake->manifest, table);
}

static inline bool lav_lake_has_table(const LavLake *lake, size_t entry) {
    return lake->manifest.entries.items[entry].facts.state != LAV_ENTRY_SKIPPED;
}

typedef struct {
    const LavShardColumn *items;
    size_t count;
    const LavLakeShard *shard;
    uint32_t first; /* its number in the lake */
} LavLakeColumns;

static inline LavLakeColumns lav_lake_columns_of(const LavLake *lake, uint32_t table) {
    LavEntryFacts facts = lake->manifest.entries.items[table].facts;
    const LavLakeShard *shard = &lake->shards.items[facts.shard];
    LavShardTable own = shard->data.tables.items[facts.place];
    return (LavLakeColumns){shard->data.columns.items + own.first_column, own.column_count, shard,
                            shard->first_column + own.first_column};
}

static inline const char *lav_lake_column_name(const LavLake *lake, uint32_t table, uint32_t position) {
    LavLakeColumns columns = lav_lake_columns_of(lake, table);
    return columns.shard->data.names.items + columns.items[position].name;
}

#endif
