#include "lake/topics/gist.h"

#include <math.h>

#include "base/ascii.h"
#include "base/file.h"
#include "lake/meaning/words.h"

/* A name was chosen to say what the table is about. */
#define NAME_WEIGHT 3.0F

enum { MOST_WORDS = 64, SHORTEST_WORD = 3, LONGEST_WORD = 24 };

typedef struct {
    uint64_t stem;
    uint32_t number;
    uint32_t tables;            /* that have it */
    uint32_t last_table, place; /* of those, plus one; and where it is among that one's words */
} Word;

typedef struct {
    LavArena *arena, *scratch;
    LavGists *out;
    LavMap by_stem;
    LAV_VEC(Word *) words;
} Gatherer;

/* It would make no label. */
static bool is_telling(LavStr word) {
    static const char *const fillers[] = {"and",  "are",   "but", "csv",  "false", "for",  "from", "has",
                                          "http", "https", "its", "nan",  "not",   "null", "that", "the",
                                          "this", "true",  "was", "with", "www",   "yes",  NULL};
    for (size_t i = 0; i < word.length; i++)
        if (lav_ascii_is_digit(word.data[i])) return false;
    return word.length >= SHORTEST_WORD && word.length <= LONGEST_WORD && !lav_ascii_is_any_of(word, fillers);
}

static Word *word_for(Gatherer *g, LavLakeWord found) {
    Word *word = lav_map_get(&g->by_stem, lav_hash_as_key(&found.stem));
    if (word || !is_telling(found.text)) return word;
    word = lav_memdup(g->arena, &(Word){.stem = found.stem, .number = (uint32_t)g->words.count}, sizeof *word);
    bool is_known = word && LAV_PUSH(g->arena, &g->out->words, lav_str_copy(g->arena, found.text)) &&
                    LAV_PUSH(g->arena, &g->words, word) &&
                    lav_map_put(g->arena, &g->by_stem, lav_hash_as_key(&word->stem), word);
    return is_known ? word : NULL;
}

static void add_words(Gatherer *g, LavGist *gist, LavLakeWords words, float weight) {
    LAV_EACH (found, words) {
        Word *word = word_for(g, found);
        if (!word) continue;
        if (word->last_table != gist->table + 1) {
            if (!LAV_PUSH(g->scratch, &gist->words, (LavGistWord){word->number, 0})) return;
            *word =
                (Word){word->stem, word->number, word->tables + 1, gist->table + 1, (uint32_t)gist->words.count - 1};
        }
        if (word->place < gist->words.count) gist->words.items[word->place].weight += weight;
    }
}

static LavGist gather(Gatherer *g, const LavLake *lake, uint32_t table) {
    LavGist gist = {.table = table};
    LavLakeEntry entry = lav_lake_entry(lake, table);
    LavLakeColumns columns = lav_lake_columns_of(lake, table);
    const char *names = columns.shard->data.names.items;
    LavStr path = {entry.path, strlen(entry.path) - strlen(lav_path_extension(entry.path))};
    add_words(g, &gist, lav_name_words(g->scratch, path).parts, NAME_WEIGHT);
    add_words(g, &gist, lav_name_words(g->scratch, lav_str(lav_or_empty(entry.records))).parts, NAME_WEIGHT);
    LAV_EACH (column, columns) {
        LavLakeWords sampled = {0};
        add_words(g, &gist, lav_name_words(g->scratch, lav_str(names + column.name)).parts, NAME_WEIGHT);
        lav_add_value_words(g->scratch, lav_str(names + column.sample), &sampled);
        add_words(g, &gist, sampled, 1);
    }
    gist.words.items = lav_memdup(g->arena, gist.words.items, gist.words.count * sizeof *gist.words.items);
    return gist;
}

typedef struct {
    double worth;
    LavGistWord word;
} Ranked;

static int by_worth(const void *a, const void *b) {
    const Ranked *one = a, *other = b;
    return one->worth != other->worth ? LAV_COMPARE(other->worth, one->worth)
                                      : LAV_COMPARE(one->word.word, other->word.word);
}

/* A word that one table alone has joins it to no other. */
static void keep_telling_words(const Gatherer *g, LavGist *gist) {
    LAV_VEC(Ranked) ranked = {0};
    if (!g->words.count) return;
    LAV_EACH (word, gist->words) {
        double tables = g->words.items[word.word]->tables;
        word.weight = sqrtf(word.weight);
        if (tables > 1)
            LAV_PUSH(g->scratch, &ranked, (Ranked){word.weight * log((double)g->out->tables.count / tables), word});
    }
    LAV_SORT(ranked, by_worth);
    gist->words.count = ranked.count < MOST_WORDS ? ranked.count : MOST_WORDS;
    for (size_t i = 0; i < gist->words.count; i++) gist->words.items[i] = ranked.items[i].word;
}

LavStatus lav_gists_of(LavArena *arena, const LavLake *lake, LavIds tables, LavGists *out, LavError **err) {
    Gatherer g = {arena, lav_inner_arena(arena), .out = out};
    *out = (LavGists){0};
    LAV_EACH (table, tables) {
        LAV_TRY(lav_arena_status(arena, err));
        LAV_TRY(lav_check_interrupt(lake->monitor, err));
        lav_progress(lake->monitor, "finding topics", table_index, 2 * tables.count);
        LavGist gist = gather(&g, lake, table);
        LAV_PUSH(arena, &out->tables, gist);
        lav_arena_reset(g.scratch);
    }
    LAV_TRY(lav_arena_status(arena, err));
    for (size_t i = 0; i < out->tables.count; i++, lav_arena_reset(g.scratch))
        keep_telling_words(&g, &out->tables.items[i]);
    return lav_arena_status(g.scratch, err);
}
