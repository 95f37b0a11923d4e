#include "lake/store/shard.h"

#include <inttypes.h>

#define LIST(member) LAV_LIST_SECTION(LavShard, member)

static const LavSection sections[] = {
    LIST(tables),
    LIST(columns),
    LIST(names),
    LIST(spreads),
    LIST(keys),
    LIST(means),
    LIST(sets),
    LIST(set_lists),
    LIST(list_starts),
    LIST(postings),
    LIST(value_hashes.hashes),
    LIST(value_hashes.starts),
    LIST(values),
    LIST(texts),
    LIST(word_hashes.hashes),
    LIST(word_hashes.starts),
    LIST(word_starts),
    LIST(word_uses),
    LAV_KEYS_SECTIONS(LavShard, bands),
};

const char *lav_shard_path(LavArena *arena, const char *home, uint64_t id, const char *kind) {
    return lav_format(arena, "%s/%016" PRIx64 ".%s", home, id, kind);
}

LavSectionFile lav_shard_file(LavArena *arena, const char *home, uint64_t id) {
    return (LavSectionFile){lav_shard_path(arena, home, id, "shard"), sections, LAV_COUNT(sections), id};
}

static void free_keys(void *index) {
    lav_key_index_free(index);
}

LavStatus lav_stored_keys_make(LavArena *arena, const uint32_t *keys, const uint32_t *starts, uint32_t owner_count,
                               LavStoredKeys *out, LavError **err) {
    LavKeyIndex *index = LAV_NEW(arena, LavKeyIndex);
    if (!index || !lav_arena_own(arena, index, free_keys) || !lav_key_index_make(keys, starts, owner_count, index))
        return lav_fail_nomem(err);
    *out = (LavStoredKeys){.starts = {.items = index->starts, .count = index->bucket_count + 1},
                           .entries = {.items = index->entries, .count = starts[owner_count]},
                           .owner_mask = index->owner_mask};
    return LAV_OK;
}
