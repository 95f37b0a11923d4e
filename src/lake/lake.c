#include "lake/lake.h"

#include "base/heap.h"
#include "base/suggest.h"
#include "base/words.h"

static LavStatus load_shard(LavLake *lake, uint64_t id, bool trusts_seal, LavError **err) {
    LavLakeShard shard = {.id = id, .first_column = lake->column_count};
    LavSectionFile file = lav_shard_file(lake->arena, lake->place.home, id);
    LAV_TRY(lav_sections_map(lake->arena, file, trusts_seal, &shard.data, &shard.state, err));
    shard.tables = LAV_LARGE_ARRAY(lake->arena, uint32_t, shard.data.tables.count);
    if (!shard.tables || !LAV_PUSH(lake->arena, &lake->shards, shard)) return lav_fail_nomem(err);
    for (size_t i = 0; i < shard.data.tables.count; i++) shard.tables[i] = LAV_NO_TABLE;
    lake->column_count += (uint32_t)shard.data.columns.count;
    return LAV_OK;
}

LavStatus lav_lake_load(LavLake *lake, bool trusts_seals, LavError **err) {
    *lake = (LavLake){lake->arena, lake->workspace, lake->monitor, .place = lake->place};
    LAV_TRY(lav_manifest_map(lake->arena, lake->place.home, &lake->manifest, &lake->state, err));
    LAV_EACH (shard, lake->manifest.shards) {
        LAV_TRY(lav_check_interrupt(lake->monitor, err));
        LAV_TRY(load_shard(lake, shard.id, trusts_seals, err));
    }
    for (uint32_t table = 0; table < lake->manifest.entries.count; table++) {
        if (!lav_lake_has_table(lake, table)) continue;
        const LavEntryFacts *facts = &lake->manifest.entries.items[table].facts;
        LavLakeShard *shard = &lake->shards.items[facts->shard];
        if (facts->place < shard->data.tables.count) {
            shard->tables[facts->place] = table;
        } else if (shard->state == LAV_STORED_SOUND) {
            shard->state = LAV_STORED_DAMAGED;
        }
        lake->table_count++;
    }
    return LAV_OK;
}

bool lav_lake_is_sound(const LavLake *lake) {
    for (size_t i = 0; i < lake->shards.count; i++)
        if (lake->shards.items[i].state != LAV_STORED_SOUND) return false;
    return lake->state == LAV_STORED_SOUND;
}

LavStatus lav_lake_derive(LavArena *arena, const LavLake *lake, LavSectionFile file, void *data,
                          LavStatus (*make)(LavArena *arena, void *data, LavError **err), LavError **err) {
    LavStoredState state;
    if (lav_sections_map(arena, file, true, data, &state, NULL) == LAV_ERR_NOMEM) return lav_fail_nomem(err);
    if (state == LAV_STORED_SOUND) return LAV_OK;
    LavStatus st = make(arena, data, err);
    lav_progress(lake->monitor, NULL, 0, 0);
    LAV_TRY(st);
    LAV_TRY(lav_arena_status(arena, err));
    LavError *fault = NULL;
    if (lav_sections_write(file, data, lake->monitor, &fault) == LAV_ERR_IO)
        lav_warn(lake->monitor, LAV_OK, LAV_IN_FILE(lake->place.home), NULL,
                 "%s; so what this search needs is made anew each time", lav_error_message(fault));
    lav_error_free(fault);
    return lav_check_interrupt(lake->monitor, err);
}

uint32_t lav_lake_table_named(const LavLake *lake, const char *name) {
    const LavManifest *manifest = &lake->manifest;
    for (uint32_t table = 0; table < manifest->entries.count; table++)
        if (strcmp(manifest->texts.items + manifest->entries.items[table].name, name) == 0 &&
            lav_lake_has_table(lake, table))
            return table;
    return LAV_NO_TABLE;
}

const char *lav_lake_advise(const LavLake *lake, LavArena *arena, const char *name) {
    LavSuggestion nearest = {.wanted = name};
    LavTexts within = {0};
    for (uint32_t table = 0; table < lake->manifest.entries.count; table++) {
        LavLakeEntry entry = lav_lake_entry(lake, table);
        if (lav_lake_has_table(lake, table)) {
            lav_suggest(&nearest, entry.name, entry.name);
            if (lav_same_text(entry.path, name)) LAV_PUSH(arena, &within, entry.name);
        } else if (lav_same_text(entry.name, name)) {
            return lav_format(arena, "The lake has it, but it was skipped: %s.", lav_or_empty(entry.note));
        }
    }
    if (within.count) return lav_format(arena, "In the lake, that file has %s.", lav_some_of(arena, within));
    return lav_suggestion_hint(arena, &nearest, NULL);
}

LavStatus lav_lake_require_table(const LavLake *lake, LavArena *arena, const char *name, uint32_t *out,
                                 LavError **err) {
    if ((*out = lav_lake_table_named(lake, name)) != LAV_NO_TABLE) return LAV_OK;
    return lav_fail(err, LAV_ERR_QUERY, LAV_NOWHERE, lav_lake_advise(lake, arena, name), "the lake has no table \"%s\"",
                    name);
}
