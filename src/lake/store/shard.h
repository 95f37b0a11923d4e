/* A shard is the whole index of some of a lake's tables, and never changes.
 *
 * A column's distinct values are a *set*. The sets that have a value are its *list*. Values that are in the same sets
 * share one list, so a set is stored as the numbers of its lists. Sets are numbered by rising size, and lists by rising
 * length. */
#ifndef LAV_LAKE_STORE_SHARD_H
#define LAV_LAKE_STORE_SHARD_H

#include "lake/read/contents.h"
#include "lake/store/directory.h"
#include "lake/store/sections.h"
#include "sketch/lsh.h"

/* In bytes. A longer value's text is not kept, so it is only ever equal to another, and not similar. */
enum { LAV_LONGEST_KEPT = 200 };

typedef struct {
    uint32_t first_column, column_count;
} LavShardTable;

typedef struct {
    uint64_t first_key, first_mean; /* of its sketch; see LavKeySketch */
    uint16_t key_count, extreme_count;
    uint32_t table, set;
    uint32_t name, sample; /* in `names`. The sample is a few of its values */
    uint32_t spread;       /* if it holds numbers */
    uint32_t words;        /* in its distinct values */
    uint16_t name_words;
    uint16_t holding; /* a LavHolding */
} LavShardColumn;

/* Its lists end where the next one's start, and so there is one more than their number. */
typedef struct {
    uint32_t column, table, size, first_list;
} LavShardSet;

typedef struct {
    uint32_t list, text;
} LavShardValue;

typedef struct {
    uint32_t set;
    uint32_t left; /* how many of its values are in later lists */
} LavPosting;

/* A LavKeyIndex. */
typedef struct {
    LAV_VEC(uint32_t) starts, entries;
    uint32_t owner_mask;
} LavStoredKeys;

#define LAV_KEYS_SECTIONS(Type, member)                                                                                \
    LAV_LIST_SECTION(Type, member.starts), LAV_LIST_SECTION(Type, member.entries),                                     \
        LAV_PLAIN_SECTION(Type, member.owner_mask)

typedef struct {
    LAV_VEC(LavShardTable) tables;
    LAV_VEC(LavShardColumn) columns; /* by table */
    LAV_VEC(char) names;
    LAV_VEC(LavSpread) spreads;
    LAV_VEC(uint64_t) keys;
    LAV_VEC(float) means;

    LAV_VEC(LavShardSet) sets;
    LAV_VEC(uint32_t) set_lists; /* rising within a set */
    LAV_VEC(uint32_t) list_starts;
    LAV_VEC(LavPosting) postings; /* rising within a list */
    LavDirectory value_hashes;
    LAV_VEC(LavShardValue) values;
    LAV_VEC(char) texts; /* each after a byte with its length */

    LavDirectory word_hashes; /* see lav_word_key() */
    LAV_VEC(uint32_t) word_starts;
    LAV_VEC(uint32_t) word_uses; /* for each time that it occurs: a value's list, a column or a table */

    LavStoredKeys bands; /* of the sets; see ensemble.h */
} LavShard;

/* NULL if there is no memory. `kind` is its extension. */
const char *lav_shard_path(LavArena *arena, const char *home, uint64_t id, const char *kind);
LavSectionFile lav_shard_file(LavArena *arena, const char *home, uint64_t id);

/* As lav_key_index_make(), but in the arena. */
LavStatus lav_stored_keys_make(LavArena *arena, const uint32_t *keys, const uint32_t *starts, uint32_t owner_count,
                               LavStoredKeys *out, LavError **err);

static inline LavKeyIndex lav_stored_keys(const LavStoredKeys *keys) {
    return (LavKeyIndex){keys->starts.items, keys->entries.items, (uint32_t)keys->starts.count - 1, keys->owner_mask};
}

typedef struct {
    const LavPosting *items;
    size_t count;
} LavPostings;

static inline LavPostings lav_shard_list(const LavShard *shard, uint32_t list) {
    const uint32_t *start = &shard->list_starts.items[list];
    return (LavPostings){shard->postings.items + start[0], start[1] - start[0]};
}

typedef struct {
    const uint32_t *items;
    size_t count;
} LavIds;

static inline LavIds lav_shard_set(const LavShard *shard, uint32_t set) {
    const LavShardSet *start = &shard->sets.items[set];
    return (LavIds){shard->set_lists.items + start[0].first_list, start[1].first_list - start[0].first_list};
}

static inline uint32_t lav_set_count(const LavShard *shard) {
    return (uint32_t)shard->columns.count;
}

static inline LavStr lav_shard_text(const LavShard *shard, uint32_t value) {
    const char *start = shard->texts.items + shard->values.items[value].text;
    return (LavStr){start + 1, (uint8_t)*start};
}

/* The first place from `from` on whose number is `wanted` or more, or else the count. It is quick where that is near.
 */
static inline size_t lav_gallop(LavIds rising, size_t from, uint32_t wanted) {
    size_t step = 1;
    for (; from + step <= rising.count && rising.items[from + step - 1] < wanted; step *= 2) from += step;
    while (step /= 2)
        if (from + step <= rising.count && rising.items[from + step - 1] < wanted) from += step;
    return from;
}

#endif
