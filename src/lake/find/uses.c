#include "lake/find/uses.h"

#include <math.h>

#include "base/heap.h"

LavScores lav_scores_new(LavArena *arena, size_t count) {
    return (LavScores){LAV_LARGE_ARRAY(arena, float, count), {.items = LAV_LARGE_ARRAY(arena, uint32_t, count)}};
}

void lav_scores_clear(LavScores *scores) {
    LAV_EACH (number, scores->met) scores->counts[number] = 0;
    scores->met.count = 0;
}

LavUses lav_uses_new(const LavFinder *finder) {
    return (LavUses){finder, lav_scores_new(finder->arena, finder->lake->column_count),
                     lav_scores_new(finder->arena, finder->lake->manifest.entries.count)};
}

void lav_uses_clear(LavUses *uses) {
    lav_scores_clear(&uses->columns);
    lav_scores_clear(&uses->tables);
}

static void count_column(LavUses *uses, const LavLakeShard *shard, uint32_t own_table, uint32_t column, float amount) {
    uint32_t table = lav_findable(uses->finder, shard, own_table);
    if (table == LAV_NO_TABLE) return;
    lav_scores_add(&uses->tables, table, amount);
    if (column != LAV_ABSENT) lav_scores_add(&uses->columns, shard->first_column + column, amount);
}

void lav_count_list(LavUses *uses, const LavLakeShard *shard, uint32_t list, float amount) {
    LavPostings postings = lav_shard_list(&shard->data, list);
    LAV_EACH (posting, postings) {
        const LavShardSet *set = &shard->data.sets.items[posting.set];
        count_column(uses, shard, set->table, set->column, amount);
    }
}

void lav_count_value(LavUses *uses, LavStr text, float amount) {
    const LavLake *lake = uses->finder->lake;
    for (const LavLakeShard *shard = lake->shards.items; shard < lake->shards.items + lake->shards.count; shard++) {
        uint32_t value = lav_directory_find(&shard->data.value_hashes, lav_value_hash(text));
        if (value != LAV_ABSENT) lav_count_list(uses, shard, shard->data.values.items[value].list, amount);
    }
}

void lav_count_word(LavUses *uses, uint64_t stem, LavWordPlace place) {
    const LavLake *lake = uses->finder->lake;
    for (const LavLakeShard *shard = lake->shards.items; shard < lake->shards.items + lake->shards.count; shard++) {
        const LavShard *data = &shard->data;
        uint32_t word = lav_directory_find(&data->word_hashes, lav_word_key(stem, place));
        if (word == LAV_ABSENT) continue;
        for (uint32_t i = data->word_starts.items[word]; i < data->word_starts.items[word + 1]; i++) {
            uint32_t use = data->word_uses.items[i];
            switch (place) {
            case LAV_WORD_OF_VALUE: lav_count_list(uses, shard, use, 1); break;
            case LAV_WORD_OF_PATH: count_column(uses, shard, use, LAV_ABSENT, 1); break;
            default: count_column(uses, shard, data->columns.items[use].table, use, 1);
            }
        }
    }
}

/* It is never near 0: in a small lake, every table may have the word and still be meant. */
double lav_rarity(const LavLake *lake, double tables) {
    return log(1 + (lake->table_count + 1.0) / (tables + 1));
}

LavFoundColumn lav_found_column(const LavFinder *finder, uint32_t column) {
    const LavLakeShard *shard = finder->lake->shards.items;
    while (column - shard->first_column >= shard->data.columns.count) shard++;
    const LavShardColumn *stored = &shard->data.columns.items[column - shard->first_column];
    LavHit hit = lav_hit_of_set(finder, shard, stored->set, 0);
    return (LavFoundColumn){stored, hit.table, hit.column, shard->data.sets.items[stored->set].size};
}
