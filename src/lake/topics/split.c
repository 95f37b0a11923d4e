#include "lake/topics/split.h"

#include <math.h>

#include "base/heap.h"
#include "sketch/mix.h"
#include "sketch/sort.h"

#define ATTENTION 300.0      /* a label with all of a table's weight is this much likelier than one with none */
#define PASSING_MENTION 0.1F /* a label with no more of a table's weight would mislead */
#define LATER_CHOICES 0.25   /* what is behind a label has labels too, so its size counts only by this power */

enum { OTHERS = LAV_MOST_BRANCHES, SMALL_BRANCH = 5, SEED_TRIES = 4, CLUSTERING_ROUNDS = 6, LABELLING_ROUNDS = 3 };

typedef struct {
    LavArena *arena;
    LavGist *tables; /* as unit vectors, over this topic's own numbers for its words */
    size_t count;
    LAV_VEC(uint32_t) words; /* the gists' number for each */

    uint32_t width; /* how many branches are being tried */
    float *cells;   /* for each word and branch: its weight in the branch's centre, or in its label */
    float least;    /* that a branch must have of a table */
    uint64_t state;
} Topic;

static float *cells_of(const Topic *t, uint32_t word) {
    return t->cells + (size_t)word * t->width;
}

static void clear_cells(const Topic *t) {
    memset(t->cells, 0, t->words.count * t->width * sizeof *t->cells);
}

/* Vectors */

static bool is_among(LavIds words, uint32_t word) {
    LAV_EACH (other, words)
        if (other == word) return true;
    return false;
}

/* A word is weighed by its rarity in this topic, so what all its tables share drops out. */
static void weigh_words(Topic *t, const LavGist *tables, LavIds taken) {
    size_t total = 0, filled = 0;
    for (size_t i = 0; i < t->count; i++) total += tables[i].words.count;
    uint64_t *uses = LAV_LARGE_ARRAY(t->arena, uint64_t, 2 * total);
    LavGistWord *words = LAV_LARGE_ARRAY(t->arena, LavGistWord, total);
    if (!uses || !words) return;
    for (size_t i = 0; i < t->count; i++) {
        t->tables[i].words = tables[i].words;
        t->tables[i].words.items = words + filled;
        LAV_EACH (word, tables[i].words) {
            uses[filled] = (uint64_t)word.word << 32 | filled;
            words[filled++] = word;
        }
    }
    lav_sort_keys(uses, uses + total, total);
    for (size_t first = 0, end = 0; first < total; first = end) {
        uint32_t word = (uint32_t)(uses[first] >> 32);
        while (end < total && uses[end] >> 32 == word) end++;
        float rarity = end - first > 1 && !is_among(taken, word) ? logf((float)t->count / (float)(end - first)) : 0;
        for (size_t i = first; i < end; i++)
            words[(uint32_t)uses[i]] =
                (LavGistWord){(uint32_t)t->words.count, words[(uint32_t)uses[i]].weight * rarity};
        if (rarity > 0) LAV_PUSH(t->arena, &t->words, word);
    }
}

static void make_unit(LavGist *table) {
    float squares = 0;
    size_t kept = 0;
    LAV_EACH (word, table->words) squares += word.weight * word.weight;
    LAV_EACH (word, table->words)
        if (word.weight > 0) table->words.items[kept++] = (LavGistWord){word.word, word.weight / sqrtf(squares)};
    table->words.count = kept;
}

/* The branch that has the most of a table, or OTHERS if none has anything. */
static uint8_t best_branch(const Topic *t, const LavGist *table, float scores[static LAV_MOST_BRANCHES]) {
    uint8_t best = 0;
    memset(scores, 0, t->width * sizeof *scores);
    LAV_EACH (word, table->words) {
        const float *cells = cells_of(t, word.word);
        for (uint32_t branch = 0; branch < t->width; branch++) scores[branch] += word.weight * cells[branch];
    }
    for (uint8_t branch = 1; branch < t->width; branch++)
        if (scores[branch] > scores[best]) best = branch;
    return scores[best] > t->least ? best : OTHERS;
}

static void assign(const Topic *t, LavSplit *split) {
    float scores[LAV_MOST_BRANCHES];
    for (size_t branch = 0; branch <= OTHERS; branch++) split->branches[branch].size = 0;
    for (size_t i = 0; i < t->count; i++)
        split->branches[split->choices[i] = best_branch(t, &t->tables[i], scores)].size++;
}

/* Clusters, by k-means on the sphere */

/* Of a few tables drawn for each branch, the one least like those before it. */
static void seed_centres(Topic *t) {
    float scores[LAV_MOST_BRANCHES];
    clear_cells(t);
    for (uint32_t branch = 0; branch < t->width; branch++) {
        const LavGist *seed = NULL;
        float least = 0.99F; /* and no copy */
        for (size_t try = 0; try < SEED_TRIES + 2 * branch; try++) {
            const LavGist *table = &t->tables[lav_draw(&t->state) % t->count];
            uint8_t nearest = best_branch(t, table, scores);
            float likeness = nearest == OTHERS ? 0 : scores[nearest];
            if (table->words.count && likeness < least) seed = table, least = likeness;
        }
        for (size_t i = 0; seed && i < seed->words.count; i++)
            cells_of(t, seed->words.items[i].word)[branch] = seed->words.items[i].weight;
    }
}

static void add_up_branches(const Topic *t, const LavSplit *split) {
    clear_cells(t);
    for (size_t i = 0; i < t->count; i++) {
        if (split->choices[i] == OTHERS) continue;
        LAV_EACH (word, t->tables[i].words) cells_of(t, word.word)[split->choices[i]] += word.weight;
    }
}

static void move_centres(const Topic *t, const LavSplit *split) {
    float scales[LAV_MOST_BRANCHES] = {0};
    add_up_branches(t, split);
    for (uint32_t word = 0; word < t->words.count; word++)
        for (uint32_t branch = 0; branch < t->width; branch++)
            scales[branch] += cells_of(t, word)[branch] * cells_of(t, word)[branch];
    for (uint32_t branch = 0; branch < t->width; branch++)
        scales[branch] = scales[branch] > 0 ? 1 / sqrtf(scales[branch]) : 0;
    for (uint32_t word = 0; word < t->words.count; word++)
        for (uint32_t branch = 0; branch < t->width; branch++) cells_of(t, word)[branch] *= scales[branch];
}

/* Labels */

static void offer_word(LavBranch *branch, float worths[static LAV_LABEL_WORDS], uint32_t word, float worth) {
    if (branch->word_count == LAV_LABEL_WORDS && worth <= worths[LAV_LABEL_WORDS - 1]) return;
    uint32_t at = branch->word_count < LAV_LABEL_WORDS ? branch->word_count++ : LAV_LABEL_WORDS - 1;
    for (; at && worths[at - 1] < worth; at--) {
        worths[at] = worths[at - 1];
        branch->words[at] = branch->words[at - 1];
    }
    worths[at] = worth;
    branch->words[at] = word;
}

/* A word goes to the branch that has the most of it, and is worth the more there the less of it the others have. */
static void label_branches(const Topic *t, LavSplit *split) {
    float worths[LAV_MOST_BRANCHES][LAV_LABEL_WORDS] = {{0}};
    add_up_branches(t, split);
    for (uint32_t branch = 0; branch < t->width; branch++) split->branches[branch].word_count = 0;
    for (uint32_t word = 0; word < t->words.count; word++) {
        const float *cells = cells_of(t, word);
        uint32_t owner = 0;
        float all = 0;
        for (uint32_t branch = 0; branch < t->width; branch++) {
            all += cells[branch];
            if (cells[branch] > cells[owner]) owner = branch;
        }
        if (all > 0 && split->branches[owner].size > 1)
            offer_word(&split->branches[owner], worths[owner], word, cells[owner] * cells[owner] / all);
    }
    clear_cells(t);
    for (uint32_t branch = 0; branch < t->width; branch++)
        for (uint32_t i = 0; i < split->branches[branch].word_count; i++)
            cells_of(t, split->branches[branch].words[i])[branch] = 1;
}

/* That a label has a table's word at all says more than how weighty that is. */
static double appeal_of(float weight) {
    return 1 + ATTENTION * sqrtf(weight);
}

/* The mean logarithm of the chance to get to a table. One that fits no label is looked for by trying, and
 * counts as if its branch were much larger, or it would pay to put most tables off. */
static double reach_of(const Topic *t, const LavSplit *split) {
    double sum = 0;
    for (size_t i = 0; i < t->count; i++) {
        float scores[LAV_MOST_BRANCHES];
        uint8_t own = best_branch(t, &t->tables[i], scores);
        double odds = split->branches[OTHERS].size > 0;
        for (uint32_t branch = 0; branch < t->width; branch++)
            if (split->branches[branch].size) odds += appeal_of(scores[branch]);
        double left =
            own == OTHERS ? (double)split->branches[own].size * split->branches[own].size : split->branches[own].size;
        sum += log(appeal_of(own == OTHERS ? 0 : scores[own]) / odds) - LATER_CHOICES * log(left);
    }
    return sum / (double)t->count;
}

/* After the clusters, each table moves to the label that its seeker would follow, and the labels are made anew. */
static void try_width(Topic *t, LavSplit *trial, LavSplit *best) {
    t->least = 0;
    seed_centres(t);
    assign(t, trial);
    for (int round = 0; round < CLUSTERING_ROUNDS; round++) {
        move_centres(t, trial);
        assign(t, trial);
    }
    t->least = PASSING_MENTION;
    for (int round = 0; round < LABELLING_ROUNDS; round++) {
        label_branches(t, trial);
        assign(t, trial);
        trial->reach = reach_of(t, trial);
        if (trial->reach <= best->reach) continue;
        uint8_t *choices = memcpy(best->choices, trial->choices, t->count);
        *best = *trial;
        best->choices = choices;
    }
}

LavSplit lav_split_topic(LavArena *arena, const LavGist *tables, size_t count, LavIds taken,
                         const LavMonitor *monitor) {
    static const uint32_t widths[] = {2, 3, 4, 6, 8, 12, 16, 24, LAV_MOST_BRANCHES};
    Topic t = {arena, LAV_NEW_ARRAY(arena, LavGist, count), .count = count};
    LavSplit best = {
        .branches[OTHERS].size = (uint32_t)count, .choices = LAV_NEW_ARRAY(arena, uint8_t, count), .reach = -INFINITY};
    uint8_t *choices = LAV_NEW_ARRAY(arena, uint8_t, count);
    if (t.tables) weigh_words(&t, tables, taken);
    t.cells = LAV_LARGE_ARRAY(arena, float, (size_t)LAV_MOST_BRANCHES *t.words.count);
    if (!t.tables || lav_arena_failed(arena)) return best;
    for (size_t i = 0; i < count; i++) make_unit(&t.tables[i]);
    for (size_t i = 0; i < LAV_COUNT(widths) && SMALL_BRANCH * widths[i] <= count && !lav_interrupted(monitor); i++) {
        t.width = widths[i];
        try_width(&t, &(LavSplit){.choices = choices}, &best);
    }
    for (LavBranch *branch = best.branches; branch < best.branches + OTHERS; branch++)
        for (uint32_t i = 0; i < branch->word_count; i++) branch->words[i] = t.words.items[branch->words[i]];
    return best;
}
