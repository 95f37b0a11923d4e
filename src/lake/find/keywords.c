/* Among tables with as many of the words, the rank is BM25F's: a rare word counts for more, a further use for less, and
 * one in a name for more than one among many values. */
#include "lake/find/keywords.h"

#include <math.h>

#include "base/words.h"
#include "lake/find/uses.h"
#include "sketch/shingle.h"
#include "term/cursor.h"

#define NAME_WEIGHT 2.0F

typedef struct {
    LavStr text;
    LavStr value;  /* as it was typed, if a cell that is just that counts too */
    uint64_t stem; /* 0 if only such a cell does */
} Word;

typedef struct {
    LavFinder *finder;
    LAV_VEC(Word) words;
    LavUses uses;
    LavScores strengths;      /* of one word, by table */
    LavScores matches, ranks; /* how many words each table has, and how well */
} Search;

static void add_word(Search *s, Word word) {
    LAV_EACH (earlier, s->words)
        if (word.stem ? earlier.stem == word.stem : lav_str_equal(earlier.text, word.text)) return;
    LAV_PUSH(s->finder->arena, &s->words, word);
}

/* A number keeps its sign and its point. What has several words, such as a date, is also looked for whole. */
static void split_words(Search *s, const char *text) {
    for (LavStr rest = lav_str(text); rest.length; lav_take_char(&rest, ' ')) {
        LavStr typed = lav_take_until(&rest, " ");
        LavStr words = lav_normalised(s->finder->arena, typed);
        if (words.length && memchr(words.data, ' ', words.length)) add_word(s, (Word){typed, typed, 0});
        for (LavStr value = lav_is_plain_number(words) ? typed : (LavStr){0}; words.length;) {
            LavStr word = lav_take_normal_word(&words);
            add_word(s, (Word){word, value, lav_stem_hash(word)});
        }
    }
}

static void count_uses(Search *s, Word word, LavWordPlace place) {
    lav_uses_clear(&s->uses);
    if (word.stem) lav_count_word(&s->uses, word.stem, place);
    if (place != LAV_WORD_OF_VALUE || !word.value.length) return;
    lav_count_value(&s->uses, word.value, 1);
    if (!lav_str_equal(word.value, word.text)) lav_count_value(&s->uses, word.text, 1);
}

/* Ranking */

static void weigh_word(Search *s, Word word) {
    lav_scores_clear(&s->strengths);
    count_uses(s, word, LAV_WORD_OF_VALUE);
    LAV_EACH (column, s->uses.columns.met) {
        LavFoundColumn facts = lav_found_column(s->finder, column);
        lav_scores_add(&s->strengths, facts.table, sqrtf(s->uses.columns.counts[column] / (float)facts.size));
    }
    count_uses(s, word, LAV_WORD_OF_HEADER);
    if (word.stem) lav_count_word(&s->uses, word.stem, LAV_WORD_OF_PATH);
    LAV_EACH (table, s->uses.tables.met)
        lav_scores_add(&s->strengths, table, NAME_WEIGHT * s->uses.tables.counts[table]);
}

static LavStatus rank_tables(Search *s, LavError **err) {
    double all = 0;
    LAV_EACH (word, s->words) {
        LAV_TRY(lav_check_interrupt(s->finder->lake->monitor, err));
        weigh_word(s, word);
        float rarity = (float)lav_rarity(s->finder->lake, (double)s->strengths.met.count);
        all += rarity;
        LAV_EACH (table, s->strengths.met) {
            float strength = s->strengths.counts[table];
            lav_scores_add(&s->matches, table, 1);
            lav_scores_add(&s->ranks, table, rarity * strength / (strength + 1));
        }
    }
    LAV_EACH (table, s->matches.met) {
        double score = (s->matches.counts[table] - 1 + s->ranks.counts[table] / all) / (double)s->words.count;
        lav_hits_add(&s->finder->hits, (LavHit){.score = score, .table = table});
    }
    return LAV_OK;
}

/* Saying where */

static void note_places(const Search *s, LavWordPlace place, uint32_t table, LavTexts *places) {
    LavArena *arena = s->finder->arena;
    if (s->uses.tables.counts[table] == 0) return;
    if (place == LAV_WORD_OF_PATH) LAV_PUSH(arena, places, "the path");
    LavLakeColumns columns = lav_lake_columns_of(s->finder->lake, table);
    for (uint32_t i = 0; i < columns.count; i++) {
        const char *name = lav_lake_column_name(s->finder->lake, table, i);
        if (s->uses.columns.counts[columns.first + i] > 0)
            LAV_PUSH(arena, places, place == LAV_WORD_OF_HEADER ? LAV_PHRASE(arena, "header %s", name) : name);
    }
}

static void explain_word(Search *s, Word word) {
    enum { MOST_SHOWN = 2 };
    static const LavWordPlace order[] = {LAV_WORD_OF_HEADER, LAV_WORD_OF_VALUE, LAV_WORD_OF_PATH};
    LavArena *arena = s->finder->arena;
    LavHit *hits = s->finder->hits.best.items;
    size_t count = s->finder->hits.best.count;
    LavTexts *places = LAV_NEW_ARRAY(arena, LavTexts, count);
    for (size_t place = 0; places && place < LAV_COUNT(order); place++) {
        count_uses(s, word, order[place]);
        for (size_t i = 0; i < count; i++) note_places(s, order[place], hits[i].table, &places[i]);
    }
    for (size_t i = 0; places && i < count; i++) {
        if (places[i].count)
            hits[i].detail =
                lav_format(arena, "%s%s%.*s in %s", lav_or_empty(hits[i].detail), hits[i].detail ? "; " : "",
                           LAV_STR_ARGS(word.text), lav_first_of(arena, places[i], MOST_SHOWN));
    }
}

LavStatus lav_find_keywords(LavFinder *finder, const char *text, LavError **err) {
    LavArena *arena = finder->arena;
    size_t tables = finder->lake->manifest.entries.count;
    Search s = {finder, .uses = lav_uses_new(finder), .strengths = lav_scores_new(arena, tables),
                .matches = lav_scores_new(arena, tables), .ranks = lav_scores_new(arena, tables)};
    split_words(&s, text);
    LAV_TRY(lav_arena_status(arena, err));
    if (!s.words.count)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Give words with letters or digits.", "\"%s\" has no words",
                        text);
    LAV_TRY(rank_tables(&s, err));
    LAV_EACH (word, s.words) explain_word(&s, word);
    return lav_arena_status(arena, err);
}
