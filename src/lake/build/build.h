/* From tables' contents to a shard. */
#ifndef LAV_LAKE_BUILD_BUILD_H
#define LAV_LAKE_BUILD_BUILD_H

#include "lake/build/grouping.h"
#include "lake/store/shard.h"

typedef struct {
    const char *name;
    const LavContents *contents;
} LavNamedContents;

/* It reports no progress, so any thread may call it. */
LavStatus lav_shard_write(const char *home, uint64_t id, const LavNamedContents *tables, size_t count,
                          const LavMonitor *monitor, LavError **err);

/* The stages */

typedef struct {
    LavArena *arena; /* for the shard */
    const LavMonitor *monitor;
    const LavNamedContents *tables;
    LavShard shard;
    LavHashRun *sets;       /* each one's values */
    uint32_t *first_places; /* of each set's, among those of all; and their number */
    uint32_t *firsts;       /* for each of those, its number in the shard plus one; 0 if an earlier set has it */
} LavShardDraft;

/* Gives a list of the shard that many zeroed items. Lack of memory marks the arena. */
#define LAV_DRAFT_LIST(draft, member, wanted)                                                                          \
    ((draft)->shard.member.count = (wanted),                                                                           \
     (draft)->shard.member.items =                                                                                     \
         LAV_LARGE_ARRAY((draft)->arena, __typeof__(*(draft)->shard.member.items), (draft)->shard.member.count))

static inline const LavContentsColumn *lav_drafted_column(const LavShardDraft *draft, uint32_t column) {
    uint32_t table = draft->shard.columns.items[column].table;
    return &draft->tables[table].contents->columns.items[column - draft->shard.tables.items[table].first_column];
}

/* In this order. `scratch` is reset after each. */
LavStatus lav_draft_columns(LavShardDraft *draft, LavArena *scratch, LavError **err);
LavStatus lav_draft_lists(LavShardDraft *draft, LavArena *scratch, LavError **err);
LavStatus lav_draft_words(LavShardDraft *draft, LavArena *scratch, LavError **err);
LavStatus lav_draft_bands(LavShardDraft *draft, LavArena *scratch, LavError **err);

#endif
