/* A shard's texts, and the index of the words in them, in its headers and in its tables' paths. */
#include "lake/meaning/words.h"
#include "base/heap.h"
#include "base/parallel.h"
#include "lake/build/build.h"
#include "sketch/shingle.h"

enum { VALUE_BATCH = 1 << 14, TABLE_BATCH = 1 << 7, LOOK_AHEAD = 12 };

/* What a batch of values or of tables gives. */
typedef struct {
    LAV_VEC(uint64_t) keys;
    LAV_VEC(uint32_t) uses;
    LavBuf texts;
} Harvest;

typedef struct {
    LavShardDraft *draft;
    Harvest *of_values, *of_tables; /* the second follow the first */
    size_t count;
} Harvests;

static bool add_use(Harvest *harvest, uint64_t stem, LavWordPlace place, uint32_t use) {
    return LAV_HEAP_PUSH(&harvest->keys, lav_word_key(stem, place)) && LAV_HEAP_PUSH(&harvest->uses, use);
}

static void free_harvests(void *object) {
    Harvests *all = object;
    for (Harvest *harvest = all->of_values; harvest < all->of_values + all->count; harvest++) {
        free(harvest->keys.items);
        free(harvest->uses.items);
        lav_buf_free(&harvest->texts);
    }
}

/* Values */

static const LavContents *holder_of(const LavShardDraft *draft, size_t value) {
    return draft->tables[draft->shard.sets.items[draft->sources[value].run].table].contents;
}

static bool add_words(Harvest *harvest, LavBuf *normal, LavStr text, uint32_t list) {
    normal->length = 0;
    lav_normalise(normal, text);
    LavStr rest = {normal->data, normal->length};
    if (lav_is_plain_number(rest)) return true;
    while (rest.length)
        if (!add_use(harvest, lav_stem_hash(lav_take_normal_word(&rest)), LAV_WORD_OF_VALUE, list)) return false;
    return !normal->failed;
}

/* Where a value's text starts is at first counted from its batch's. */
static bool harvest_values(void *context, unsigned worker, size_t first, size_t end) {
    (void)worker;
    const Harvests *all = context;
    const LavShardDraft *draft = all->draft;
    Harvest harvest = {0};
    LavBuf normal = {0};
    bool has_room = true;
    for (size_t i = first; has_room && i < end; i++) {
        if (i + LOOK_AHEAD < end)
            __builtin_prefetch(holder_of(draft, i + LOOK_AHEAD)->texts.items + draft->sources[i + LOOK_AHEAD].item);
        LavStr text = lav_contents_text(holder_of(draft, i), draft->sources[i].item);
        LavShardValue *value = &draft->shard.values.items[i];
        value->text = (uint32_t)harvest.texts.length;
        if (text.length <= LAV_LONGEST_KEPT) lav_buf_add(&harvest.texts, text);
        has_room = add_words(&harvest, &normal, text, value->list);
    }
    has_room &= !normal.failed && !harvest.texts.failed;
    lav_buf_free(&normal);
    all->of_values[first / VALUE_BATCH] = harvest;
    return has_room;
}

static void join_texts(const Harvests *all) {
    LavShard *shard = &all->draft->shard;
    size_t length = 0, values = shard->value_hashes.hashes.count;
    for (const Harvest *harvest = all->of_values; harvest < all->of_tables; harvest++) length += harvest->texts.length;
    if (!LAV_DRAFT_LIST(all->draft, texts, length)) return;
    shard->values.items[values].text = (uint32_t)length;
    for (size_t first = 0, start = 0; first < values; first += VALUE_BATCH) {
        const LavBuf *texts = &all->of_values[first / VALUE_BATCH].texts;
        if (texts->length) memcpy(shard->texts.items + start, texts->data, texts->length);
        for (size_t i = first; i < values && i < first + VALUE_BATCH; i++)
            shard->values.items[i].text += (uint32_t)start;
        start += texts->length;
    }
}

static void count_words(const Harvests *all, LavArena *scratch) {
    LavShard *shard = &all->draft->shard;
    uint32_t *of_lists = LAV_LARGE_ARRAY(scratch, uint32_t, shard->list_starts.count);
    if (!of_lists) return;
    for (const Harvest *harvest = all->of_values; harvest < all->of_tables; harvest++)
        LAV_EACH (list, harvest->uses) of_lists[list]++;
    for (uint32_t set = 0; set < lav_set_count(shard); set++) {
        uint32_t words = 0;
        LAV_EACH (list, lav_shard_set(shard, set)) words += of_lists[list];
        shard->columns.items[shard->sets.items[set].column].words = words;
    }
}

/* Names */

static bool add_name(Harvest *harvest, LavNameWords name, LavWordPlace place, uint32_t use) {
    bool has_room = true;
    LAV_EACH (word, name.parts) has_room = has_room && add_use(harvest, word.stem, place, use);
    LAV_EACH (word, name.others) has_room = has_room && add_use(harvest, word.stem, place, use);
    return has_room;
}

static bool harvest_table(LavShardDraft *draft, LavArena *arena, uint32_t table, Harvest *harvest) {
    LavShardTable columns = draft->shard.tables.items[table];
    bool has_room =
        add_name(harvest, lav_name_words(arena, lav_str(draft->tables[table].name)), LAV_WORD_OF_PATH, table);
    for (uint32_t i = columns.first_column; has_room && i < columns.first_column + columns.column_count; i++) {
        LavShardColumn *column = &draft->shard.columns.items[i];
        LavNameWords name = lav_name_words(arena, lav_str(draft->shard.names.items + column->name));
        column->name_words = (uint16_t)name.parts.count;
        has_room = add_name(harvest, name, LAV_WORD_OF_HEADER, i) &&
                   (!name.parts.count || add_use(harvest, name.whole, LAV_WHOLE_HEADER, i));
        lav_arena_reset(arena);
    }
    return has_room && !lav_arena_failed(arena);
}

static bool harvest_tables(void *context, unsigned worker, size_t first, size_t end) {
    (void)worker;
    const Harvests *all = context;
    LavArena *arena = lav_arena_new();
    bool has_room = arena != NULL;
    for (size_t table = first; has_room && table < end; table++)
        has_room = harvest_table(all->draft, arena, (uint32_t)table, &all->of_tables[first / TABLE_BATCH]);
    lav_arena_free(arena);
    return has_room;
}

/* The index */

static LavStatus index_words(const Harvests *all, LavArena *scratch, LavError **err) {
    LavShardDraft *draft = all->draft;
    LavShard *shard = &draft->shard;
    LavHashRun *runs = LAV_NEW_ARRAY(scratch, LavHashRun, all->count);
    if (!runs) return lav_fail_nomem(err);
    for (size_t i = 0; i < all->count; i++)
        runs[i] =
            (LavHashRun){all->of_values[i].keys.items, all->of_values[i].uses.items, all->of_values[i].keys.count};
    LavGrouping words;
    LAV_TRY(lav_group_hashes(scratch, runs, all->count, draft->monitor, &words, err));
    LAV_DRAFT_LIST(draft, word_hashes.hashes, words.count);
    LAV_DRAFT_LIST(draft, word_starts, words.count + 1);
    LAV_DRAFT_LIST(draft, word_uses, words.starts[words.count]);
    LAV_TRY(lav_arena_status(draft->arena, err));
    memcpy(shard->word_starts.items, words.starts, shard->word_starts.count * sizeof *words.starts);
    for (uint32_t i = 0; i < words.count; i++) shard->word_hashes.hashes.items[i] = words.members[words.starts[i]].hash;
    for (size_t i = 0; i < shard->word_uses.count; i++) shard->word_uses.items[i] = words.members[i].item;
    lav_directory_finish(draft->arena, &shard->word_hashes);
    return LAV_OK;
}

LavStatus lav_draft_words(LavShardDraft *draft, LavArena *scratch, LavError **err) {
    size_t values = draft->shard.value_hashes.hashes.count, tables = draft->shard.tables.count;
    size_t value_batches = (values + VALUE_BATCH - 1) / VALUE_BATCH, count = value_batches + tables / TABLE_BATCH + 1;
    Harvest *harvests = LAV_NEW_ARRAY(scratch, Harvest, count);
    Harvests *all = harvests ? LAV_NEW(scratch, Harvests) : NULL;
    if (!all || !lav_arena_own(scratch, all, free_harvests)) return lav_fail_nomem(err);
    *all = (Harvests){draft, harvests, harvests + value_batches, count};
    LAV_TRY(lav_parallel(&(LavLoop){harvest_values, all, values, VALUE_BATCH, .monitor = draft->monitor}, err));
    LAV_TRY(lav_parallel(&(LavLoop){harvest_tables, all, tables, TABLE_BATCH, .monitor = draft->monitor}, err));
    join_texts(all);
    count_words(all, scratch);
    return index_words(all, scratch, err);
}
