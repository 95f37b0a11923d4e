/* A shard's texts, and the index of the words in them, in its headers and in its tables' paths. */
#include "lake/meaning/words.h"
#include "base/heap.h"
#include "base/parallel.h"
#include "lake/build/build.h"
#include "sketch/shingle.h"

enum { VALUE_BATCH = 1 << 12, TABLE_BATCH = 1 << 7, LOOK_AHEAD = 12 };

/* What a batch of values or of tables gives. */
typedef struct {
    LAV_VEC(uint64_t) keys;
    LAV_VEC(uint32_t) uses;
} Harvest;

typedef struct {
    LavShardDraft *draft;
    Harvest *of_values, *of_tables; /* the second follow the first */
    size_t count;
    atomic_size_t text_bytes; /* that have been handed out */
} Harvests;

static bool add_use(Harvest *harvest, uint64_t stem, LavWordPlace place, uint32_t use) {
    return LAV_HEAP_PUSH(&harvest->keys, lav_word_key(stem, place)) && LAV_HEAP_PUSH(&harvest->uses, use);
}

static void free_harvests(void *object) {
    Harvests *all = object;
    for (Harvest *harvest = all->of_values; harvest < all->of_values + all->count; harvest++) {
        free(harvest->keys.items);
        free(harvest->uses.items);
    }
}

/* Values. They are taken set by set, which is how their texts lie in memory. */

static bool add_words(Harvest *harvest, LavBuf *normal, LavStr text, uint32_t list) {
    normal->length = 0;
    lav_normalise(normal, text);
    LavStr rest = {normal->data, normal->length};
    if (lav_is_plain_number(rest)) return true;
    while (rest.length)
        if (!add_use(harvest, lav_stem_hash(lav_take_normal_word(&rest)), LAV_WORD_OF_VALUE, list)) return false;
    return !normal->failed;
}

typedef struct {
    const LavContents *contents;
    uint32_t text;
    uint32_t first; /* as in the draft */
} Source;

/* Those of the places whose values no earlier set has. Which they are can't be foreseen, so no branch asks. */
static size_t find_sources(const LavShardDraft *draft, uint32_t place, size_t end, Source *sources) {
    LavIds starts = {draft->first_places, lav_set_count(&draft->shard)};
    size_t count = 0;
    for (size_t number = lav_gallop(starts, 0, place + 1) - 1; place < end; number++) {
        const LavShardSet *set = &draft->shard.sets.items[number];
        const LavContents *contents = draft->tables[set->table].contents;
        const uint32_t *texts = lav_drafted_column(draft, set->column)->texts;
        for (; place < end && place < draft->first_places[number + 1]; place++) {
            sources[count] = (Source){contents, texts[place - starts.items[number]], draft->firsts[place]};
            count += draft->firsts[place] != 0;
        }
    }
    return count;
}

static size_t kept_length(LavStr text) {
    return text.length <= LAV_LONGEST_KEPT ? text.length : 0;
}

static bool harvest_values(void *context, unsigned worker, size_t first, size_t end) {
    (void)worker;
    Harvests *all = context;
    LavShard *shard = &all->draft->shard;
    Source sources[VALUE_BATCH];
    size_t count = find_sources(all->draft, (uint32_t)first, end, sources), bytes = 0;
    for (size_t i = 0; i < count; i++)
        bytes += 1 + kept_length(lav_contents_text(sources[i].contents, sources[i].text));
    char *next = shard->texts.items + atomic_fetch_add(&all->text_bytes, bytes);
    Harvest harvest = {0};
    LavBuf normal = {0};
    bool has_room = LAV_HEAP_RESERVE(&harvest.keys, count) && LAV_HEAP_RESERVE(&harvest.uses, count);
    for (size_t i = 0; has_room && i < count; i++) {
        if (i + LOOK_AHEAD < count) __builtin_prefetch(&shard->values.items[sources[i + LOOK_AHEAD].first - 1]);
        LavShardValue *value = &shard->values.items[sources[i].first - 1];
        LavStr text = lav_contents_text(sources[i].contents, sources[i].text);
        value->text = (uint32_t)(next - shard->texts.items);
        *next++ = (char)kept_length(text);
        next = mempcpy(next, text.data, kept_length(text));
        has_room = add_words(&harvest, &normal, text, value->list);
    }
    has_room &= !normal.failed;
    lav_buf_free(&normal);
    all->of_values[first / VALUE_BATCH] = harvest;
    return has_room;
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
    size_t values = draft->first_places[lav_set_count(&draft->shard)], tables = draft->shard.tables.count;
    size_t value_batches = (values + VALUE_BATCH - 1) / VALUE_BATCH, count = value_batches + tables / TABLE_BATCH + 1;
    Harvest *harvests = LAV_NEW_ARRAY(scratch, Harvest, count);
    Harvests *all = harvests ? LAV_NEW(scratch, Harvests) : NULL;
    if (!all || !lav_arena_own(scratch, all, free_harvests)) return lav_fail_nomem(err);
    *all = (Harvests){draft, harvests, harvests + value_batches, count, 0};
    size_t most_bytes = 0;
    for (size_t table = 0; table < tables; table++) most_bytes += draft->tables[table].contents->texts.count;
    if (!LAV_DRAFT_LIST(draft, texts, most_bytes)) return lav_fail_nomem(err);
    LAV_TRY(lav_parallel(&(LavLoop){harvest_values, all, values, VALUE_BATCH, .monitor = draft->monitor}, err));
    LAV_TRY(lav_parallel(&(LavLoop){harvest_tables, all, tables, TABLE_BATCH, .monitor = draft->monitor}, err));
    draft->shard.texts.count = all->text_bytes;
    count_words(all, scratch);
    return index_words(all, scratch, err);
}
