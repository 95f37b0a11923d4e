#include "lake/build/build.h"

typedef LavStatus Stage(LavShardDraft *draft, LavArena *scratch, LavError **err);

static LavStatus write_shard(LavShardDraft *draft, const char *home, uint64_t id, LavError **err) {
    static Stage *const stages[] = {lav_draft_columns, lav_draft_lists, lav_draft_words, lav_draft_bands};
    LavArena *scratch = lav_inner_arena(draft->arena);
    if (!scratch) return lav_fail_nomem(err);
    for (size_t i = 0; i < LAV_COUNT(stages); i++) {
        LAV_TRY(stages[i](draft, scratch, err));
        LAV_TRY(lav_arena_status(scratch, err));
        LAV_TRY(lav_arena_status(draft->arena, err));
        lav_arena_reset(scratch);
    }
    return lav_sections_write(lav_shard_file(draft->arena, home, id), &draft->shard, draft->monitor, err);
}

LavStatus lav_shard_write(const char *home, uint64_t id, const LavNamedContents *tables, size_t count,
                          const LavMonitor *monitor, LavError **err) {
    LavShardDraft draft = {lav_arena_new(), monitor, tables, .shard.tables.count = count};
    LavStatus st = draft.arena ? write_shard(&draft, home, id, err) : lav_fail_nomem(err);
    lav_arena_free(draft.arena);
    return st;
}
