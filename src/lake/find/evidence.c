/* Each signal is from 0 to 1, and is trusted so far. They count as independent reasons: two columns differ only if
 * every one of them fails. */
#include "lake/find/evidence.h"

#include <math.h>

#include "lake/find/sought.h"
#include "lake/meaning/nearness.h"
#include "sketch/hash_set.h"
#include "sketch/mix.h"
#include "sketch/shingle.h"

/* Numbers of all sorts are equal, or spread alike, by chance. */
static const float trust_in_text[LAV_SIGNALS] = {0.7F, 1, 1, 0.7F, 0};
static const float trust_in_numbers[LAV_SIGNALS] = {0.7F, 0.4F, 0, 0, 0.5F};

#define SYNONYM 0.7F       /* how far one stands for a header's word */
#define OTHER_HOLDING 0.5F /* is left where one has numbers and the other text */
#define NEAR_IN_MEANING 0.6
#define LEAST_SIMILARITY 0.09999F /* a tenth, however it was rounded */

enum { MUCH_LARGER = 4, VALUES_FOR_WORDS = 500, VALUES_FOR_MEANING = 32 };

struct LavWeigher {
    const LavFinder *finder;
    LavMeaningSources meaning;
    bool is_concept;
    LavArena *scratch;
    void **near_searches; /* for each shard, if there are vectors */
    LavUses uses;
    LavScores sums;
    LavScores signals[LAV_SIGNALS], any;
    LavAlikeColumns alike;

    const LavContents *contents;
    const LavContentsColumn *column;
};

static LavFoundColumn facts_of(const LavWeigher *w, uint32_t column) {
    return lav_found_column(w->finder, column);
}

/* Bags of words */

void lav_add_column_words(LavArena *arena, const LavContents *contents, const LavContentsColumn *column, size_t most,
                          LavLakeWords *words) {
    for (size_t i = 0; i < column->count; i += lav_sample_step(column, most)) {
        LavStr text = lav_contents_text(contents, column->texts[i]);
        if (text.length > LAV_LONGEST_KEPT) text.length = LAV_LONGEST_KEPT;
        lav_add_value_words(arena, text, words);
    }
}

static int by_stem(const void *a, const void *b) {
    return LAV_COMPARE(((const LavLakeWord *)a)->stem, ((const LavLakeWord *)b)->stem);
}

LavBag lav_bag_of(LavArena *arena, LavLakeWords words) {
    LavBag bag = {0};
    LAV_SORT(words, by_stem);
    for (size_t first = 0, end = 0; first < words.count; first = end) {
        while (end < words.count && words.items[end].stem == words.items[first].stem) end++;
        LAV_PUSH(arena, &bag, (LavBagWord){words.items[first].stem, sqrt((double)(end - first))});
    }
    return bag;
}

/* Headers */

static void count_synonyms(LavWeigher *w, LavStr word, LavScores *found) {
    LavNouns synonyms = lav_synonyms(w->scratch, &w->meaning.wordnet, word);
    LAV_EACH (synonym, synonyms) {
        lav_uses_clear(&w->uses);
        lav_count_word(&w->uses, lav_name_words(w->scratch, synonym).whole, LAV_WORD_OF_HEADER);
        LAV_EACH (column, w->uses.columns.met) lav_scores_raise(found, column, SYNONYM);
    }
}

/* The cosine between its words, each by its rarity, and theirs. A header such as "col2" is worth little. */
static void weigh_header(LavWeigher *w, const char *header) {
    LavNameWords name = lav_name_words(w->scratch, lav_str(header));
    double squares = 0, worth = 0;
    lav_scores_clear(&w->sums);
    LAV_EACH (word, name.parts) {
        worth = fmin(1, worth + word.weight);
        lav_uses_clear(&w->uses);
        lav_count_word(&w->uses, word.stem, LAV_WORD_OF_HEADER);
        float rarity = (float)lav_rarity(w->finder->lake, (double)w->uses.tables.met.count);
        squares += rarity * rarity;
        LAV_EACH (column, w->uses.columns.met) lav_scores_raise(&w->any, column, 1);
        count_synonyms(w, word.text, &w->any);
        LAV_EACH (column, w->any.met) lav_scores_add(&w->sums, column, rarity * w->any.counts[column]);
        lav_scores_clear(&w->any);
    }
    LAV_EACH (column, w->sums.met)
        lav_scores_raise(&w->signals[LAV_BY_HEADER], column,
                         worth * w->sums.counts[column] /
                             sqrt(squares * fmax(1, facts_of(w, column).stored->name_words)));
    lav_uses_clear(&w->uses);
    lav_count_word(&w->uses, name.whole, LAV_WHOLE_HEADER);
    LAV_EACH (column, w->uses.columns.met) lav_scores_raise(&w->signals[LAV_BY_HEADER], column, worth);
}

/* Values and their words */

/* The shared values against both sizes. But a column that has our texts is none the worse for having many more, least
 * of all where more are what is wanted. */
static void weigh_values(LavWeigher *w) {
    const LavLake *lake = w->finder->lake;
    lav_uses_clear(&w->uses);
    for (const LavLakeShard *shard = lake->shards.items; shard < lake->shards.items + lake->shards.count; shard++) {
        LavSought sought = lav_seek(w->scratch, &shard->data, lav_values_of(w->column), 1);
        LAV_EACH (list, sought.lists)
            lav_count_list(&w->uses, shard, list, (float)lav_sought_weight(&sought, list_index));
    }
    LAV_EACH (column, w->uses.columns.met) {
        double ours = w->column->count, theirs = facts_of(w, column).size;
        if (!w->column->numbers) theirs = fmin(theirs, (w->is_concept ? 1 : MUCH_LARGER) * (ours + 1));
        lav_scores_raise(&w->signals[LAV_BY_VALUES], column, w->uses.columns.counts[column] / sqrt(ours * theirs));
    }
}

/* Only this side's words are weighed by their rarity, so that nothing stored depends on the rest of the lake. */
static void weigh_words(LavWeigher *w) {
    LavLakeWords words = {0};
    lav_add_column_words(w->scratch, w->contents, w->column, VALUES_FOR_WORDS, &words);
    LavBag bag = lav_bag_of(w->scratch, words);
    double squares = 0;
    lav_scores_clear(&w->sums);
    LAV_EACH (word, bag) {
        lav_uses_clear(&w->uses);
        lav_count_word(&w->uses, word.stem, LAV_WORD_OF_VALUE);
        float weight = (float)(word.weight * lav_rarity(w->finder->lake, (double)w->uses.tables.met.count));
        squares += weight * weight;
        LAV_EACH (column, w->uses.columns.met)
            lav_scores_add(&w->sums, column, weight * sqrtf(w->uses.columns.counts[column]));
    }
    LAV_EACH (column, w->sums.met)
        lav_scores_raise(&w->signals[LAV_BY_WORDS], column,
                         w->sums.counts[column] / sqrt(squares * facts_of(w, column).stored->words));
}

/* Meaning: the share of a column's values that are of this one's kind, or near to one of its values */

static LavNouns examples_of(const LavWeigher *w) {
    LavNouns examples = {0};
    for (size_t i = 0; i < w->column->count; i += lav_sample_step(w->column, VALUES_FOR_MEANING)) {
        LavStr text = lav_contents_text(w->contents, w->column->texts[i]);
        if (text.length > LAV_LONGEST_KEPT) continue;
        LavStr example = lav_normalised(w->scratch, text);
        if (example.length) LAV_PUSH(w->scratch, &examples, example);
    }
    return examples;
}

static void weigh_kind(LavWeigher *w, LavNouns examples) {
    LavKind kind = lav_kind_of(w->scratch, &w->meaning.wordnet, examples);
    LavHashSet counted = {0};
    lav_uses_clear(&w->uses);
    LAV_EACH (member, kind.members) {
        LavLakeWords words = {0};
        lav_add_value_words(w->scratch, member, &words);
        if (words.count == 1 && lav_hash_set_add(w->scratch, &counted, words.items[0].stem))
            lav_count_word(&w->uses, words.items[0].stem, LAV_WORD_OF_VALUE);
        if (words.count > 1 && lav_hash_set_add(w->scratch, &counted, lav_value_hash(member)))
            lav_count_value(&w->uses, member, (float)words.count);
    }
    LAV_EACH (column, w->uses.columns.met)
        lav_scores_raise(&w->signals[LAV_BY_MEANING], column,
                         kind.share *
                             fmin(1, w->uses.columns.counts[column] / fmax(1, facts_of(w, column).stored->words)));
}

static void weigh_nearness(LavWeigher *w, LavNouns examples) {
    const LavLake *lake = w->finder->lake;
    lav_uses_clear(&w->uses);
    for (size_t i = 0; i < lake->shards.count; i++) {
        const LavLakeShard *shard = &lake->shards.items[i];
        LavHashSet counted = {0};
        LAV_EACH (example, examples) {
            LavLikeValues near = lav_likeness_of_vectors.find(w->near_searches[i], example);
            LAV_EACH (other, near)
                if (lav_hash_set_add(w->scratch, &counted, lav_mix(other.value)))
                    lav_count_list(&w->uses, shard, shard->data.values.items[other.value].list, 1);
        }
    }
    LAV_EACH (column, w->uses.columns.met)
        lav_scores_raise(&w->signals[LAV_BY_MEANING], column,
                         (double)w->uses.columns.counts[column] / facts_of(w, column).size);
}

/* Distributions */

/* Kolmogorov and Smirnov's: the greatest gap between the two cumulative distributions. */
static double distance_between(const LavSpread *a, const LavSpread *b) {
    int gap = 0;
    for (int i = 0, j = 0; i <= LAV_SPREAD_STEPS && j <= LAV_SPREAD_STEPS;) {
        float next = fminf(a->at[i], b->at[j]);
        while (i <= LAV_SPREAD_STEPS && a->at[i] <= next) i++;
        while (j <= LAV_SPREAD_STEPS && b->at[j] <= next) j++;
        if (abs(i - j) > gap) gap = abs(i - j);
    }
    return gap / (LAV_SPREAD_STEPS + 1.0);
}

/* A gap of a half is as bad as any, and medians outside each other's range make one. */
static void weigh_spread(LavWeigher *w) {
    const LavSpread *ours = &w->column->spread;
    LAV_EACH (shard, w->finder->lake->shards) {
        for (uint32_t i = 0; i < shard.data.columns.count; i++) {
            const LavShardColumn *column = &shard.data.columns.items[i];
            if (!lav_holds_numbers(column->holding)) continue;
            const LavSpread *theirs = &shard.data.spreads.items[column->spread];
            float median = lav_median_of(theirs);
            if (median < ours->at[0] || median > ours->at[LAV_SPREAD_STEPS]) continue;
            if (lav_findable(w->finder, &shard, column->table) != LAV_NO_TABLE)
                lav_scores_raise(&w->signals[LAV_BY_SPREAD], shard.first_column + i,
                                 1 - 2 * distance_between(ours, theirs));
        }
    }
}

/* Together */

static LavAlikeColumn combine(const LavWeigher *w, uint32_t column) {
    LavFoundColumn facts = facts_of(w, column);
    LavHolding ours = w->column->holding, theirs = facts.stored->holding;
    const float *trust = lav_holds_numbers(ours) ? trust_in_numbers : trust_in_text;
    LavAlikeColumn alike = {.table = facts.table, .position = facts.position};
    for (LavSignal signal = 0; signal < LAV_SIGNALS; signal++) {
        float reason = trust[signal] * w->signals[signal].counts[column];
        alike.similarity += (1 - alike.similarity) * reason;
        if (2 * reason >= LEAST_SIMILARITY) alike.signals |= 1U << signal;
    }
    if (theirs == LAV_HOLDS_NOTHING || (ours && lav_holds_numbers(ours) != lav_holds_numbers(theirs)))
        alike.similarity *= OTHER_HOLDING;
    return alike;
}

static void list_alike(LavWeigher *w) {
    w->alike.count = 0;
    for (LavSignal signal = 0; signal < LAV_SIGNALS; signal++)
        LAV_EACH (column, w->signals[signal].met) lav_scores_raise(&w->any, column, 1);
    LAV_EACH (column, w->any.met) {
        LavAlikeColumn alike = combine(w, column);
        if (alike.similarity >= LEAST_SIMILARITY) LAV_PUSH(w->finder->arena, &w->alike, alike);
    }
    lav_scores_clear(&w->any);
    for (LavSignal signal = 0; signal < LAV_SIGNALS; signal++) lav_scores_clear(&w->signals[signal]);
}

LavStatus lav_weigh_column(LavWeigher *w, const LavContents *contents, const LavContentsColumn *column,
                           const char *alias, LavAlikeColumns *out, LavError **err) {
    LAV_TRY(lav_check_interrupt(w->finder->lake->monitor, err));
    w->contents = contents;
    w->column = column;
    weigh_header(w, column->name);
    if (alias) weigh_header(w, alias);
    weigh_values(w);
    if (column->numbers) {
        weigh_spread(w);
    } else {
        LavNouns examples = examples_of(w);
        weigh_words(w);
        weigh_kind(w, examples);
        if (w->meaning.vectors) weigh_nearness(w, examples);
    }
    list_alike(w);
    lav_arena_reset(w->scratch);
    *out = w->alike;
    LAV_TRY(lav_arena_status(w->scratch, err));
    return lav_arena_status(w->finder->arena, err);
}

LavStatus lav_weigher_new(const LavFinder *finder, LavMeaningSources meaning, bool is_concept, LavWeigher **out,
                          LavError **err) {
    const LavLake *lake = finder->lake;
    LavArena *arena = finder->arena;
    LavWeigher *w = *out = LAV_NEW(arena, LavWeigher);
    if (!w) return lav_fail_nomem(err);
    *w = (LavWeigher){finder,
                      meaning,
                      is_concept,
                      lav_inner_arena(arena),
                      LAV_NEW_ARRAY(arena, void *, lake->shards.count),
                      .uses = lav_uses_new(finder),
                      .sums = lav_scores_new(arena, lake->column_count),
                      .any = lav_scores_new(arena, lake->column_count)};
    for (LavSignal signal = 0; signal < LAV_SIGNALS; signal++)
        w->signals[signal] = lav_scores_new(arena, lake->column_count);
    LAV_TRY(lav_arena_status(arena, err));
    for (size_t i = 0; meaning.vectors && i < lake->shards.count; i++) {
        LavLikenessTask task = {lake, &lake->shards.items[i], NEAR_IN_MEANING, meaning.vectors, false};
        const void *index;
        LAV_TRY(lav_likeness_of_vectors.open(arena, &task, &index, err));
        w->near_searches[i] = lav_likeness_of_vectors.begin(arena, index);
    }
    return lav_arena_status(arena, err);
}
