/* A shard's tables, columns and sets, with all that is copied from the contents as it is. */
#include "base/heap.h"
#include "lake/build/build.h"
#include "sketch/sort.h"

enum { SAMPLED_VALUES = 16, SAMPLED_BYTES = 320 };

static void add_to_names(LavShardDraft *draft, LavStr text, char end) {
    for (size_t i = 0; i < text.length; i++)
        LAV_PUSH(draft->arena, &draft->shard.names, text.data[i] ? text.data[i] : ' ');
    LAV_PUSH(draft->arena, &draft->shard.names, end);
}

/* From all over the column, since its first rows may be alike. */
static void add_sample(LavShardDraft *draft, const LavContents *contents, const LavContentsColumn *column) {
    size_t step = lav_sample_step(column, SAMPLED_VALUES), room = column->holding == LAV_HOLDS_TEXT ? SAMPLED_BYTES : 0;
    for (size_t i = 0; room && i < column->count; i += step) {
        LavStr text = lav_contents_text(contents, column->texts[i]);
        if (text.length > room) text.length = room;
        add_to_names(draft, text, '\n');
        room -= text.length;
    }
    add_to_names(draft, LAV_STR(""), '\0');
}

static void add_sketch(LavShard *shard, LavKeySketch sketch, size_t numeric) {
    if (!sketch.count) return;
    memcpy(shard->keys.items + shard->keys.count, sketch.keys, sketch.count * sizeof *sketch.keys);
    memcpy(shard->means.items + shard->means.count, sketch.means, numeric * sketch.count * sizeof *sketch.means);
    shard->keys.count += sketch.count;
    shard->means.count += numeric * sketch.count;
}

static void add_table(LavShardDraft *draft, uint32_t table) {
    LavShard *shard = &draft->shard;
    const LavContents *contents = draft->tables[table].contents;
    size_t numeric = lav_numeric_count(contents);
    shard->tables.items[table] = (LavShardTable){(uint32_t)shard->columns.count, (uint32_t)contents->columns.count};
    LAV_EACH (from, contents->columns) {
        LavShardColumn *column = &shard->columns.items[shard->columns.count++];
        *column = (LavShardColumn){.first_key = shard->keys.count,
                                   .first_mean = shard->means.count,
                                   .key_count = from.sketch.count,
                                   .extreme_count = from.sketch.extremes,
                                   .table = table,
                                   .name = (uint32_t)shard->names.count,
                                   .spread = (uint32_t)shard->spreads.count,
                                   .holding = (uint16_t)from.holding};
        add_to_names(draft, lav_str(from.name), '\0');
        column->sample = (uint32_t)shard->names.count;
        add_sample(draft, contents, &from);
        add_sketch(shard, from.sketch, numeric);
        if (lav_holds_numbers(from.holding)) LAV_PUSH(draft->arena, &shard->spreads, from.spread);
    }
}

static void make_room(LavShardDraft *draft) {
    size_t columns = 0, keys = 0, means = 0;
    for (size_t table = 0; table < draft->shard.tables.count; table++) {
        const LavContents *contents = draft->tables[table].contents;
        size_t own = lav_sketched_key_count(contents);
        keys += own;
        means += own * lav_numeric_count(contents);
        columns += contents->columns.count;
    }
    LAV_DRAFT_LIST(draft, tables, draft->shard.tables.count);
    LAV_DRAFT_LIST(draft, sets, columns + 1);
    draft->shard.columns.items = LAV_LARGE_ARRAY(draft->arena, LavShardColumn, columns);
    draft->shard.keys.items = LAV_LARGE_ARRAY(draft->arena, uint64_t, keys);
    draft->shard.means.items = LAV_LARGE_ARRAY(draft->arena, float, means);
    draft->sets = LAV_LARGE_ARRAY(draft->arena, LavHashRun, columns);
    draft->first_places = LAV_LARGE_ARRAY(draft->arena, uint32_t, columns + 1);
}

static void number_sets(LavShardDraft *draft, LavArena *scratch) {
    LavShard *shard = &draft->shard;
    uint32_t count = lav_set_count(shard);
    uint64_t *order = LAV_LARGE_ARRAY(scratch, uint64_t, 2 * count);
    if (!order) return;
    for (uint32_t column = 0; column < count; column++)
        order[column] = (uint64_t)lav_drafted_column(draft, column)->count << 32 | column;
    lav_sort_keys(order, order + count, count);
    for (uint32_t set = 0; set < count; set++) {
        uint32_t column = (uint32_t)order[set];
        const LavContentsColumn *values = lav_drafted_column(draft, column);
        shard->columns.items[column].set = set;
        shard->sets.items[set] = (LavShardSet){column, shard->columns.items[column].table, values->count, 0};
        draft->sets[set] = (LavHashRun){values->hashes, NULL, values->count};
        draft->first_places[set + 1] = draft->first_places[set] + values->count;
    }
}

LavStatus lav_draft_columns(LavShardDraft *draft, LavArena *scratch, LavError **err) {
    make_room(draft);
    LAV_TRY(lav_arena_status(draft->arena, err));
    for (uint32_t table = 0; table < draft->shard.tables.count; table++) add_table(draft, table);
    number_sets(draft, scratch);
    return LAV_OK;
}
