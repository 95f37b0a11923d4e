/* Where a word is used in a lake. */
#ifndef LAV_LAKE_FIND_USES_H
#define LAV_LAKE_FIND_USES_H

#include "lake/find/hits.h"
#include "lake/meaning/words.h"

/* Counts for some of many things, each by its number. They can be cleared as quickly as they were counted. */
typedef struct {
    float *counts;
    LAV_VEC(uint32_t) met; /* it has room for all */
} LavScores;

/* Lack of memory marks the arena. */
LavScores lav_scores_new(LavArena *arena, size_t count);
void lav_scores_clear(LavScores *scores);

/* `amount` is above 0. */
static inline void lav_scores_add(LavScores *scores, uint32_t number, float amount) {
    if (scores->counts[number] == 0) scores->met.items[scores->met.count++] = number;
    scores->counts[number] += amount;
}

/* To `share`, or at most to 1, unless it is higher. */
static inline void lav_scores_raise(LavScores *scores, uint32_t number, double share) {
    float score = share < 1 ? (float)share : 1;
    if (score <= scores->counts[number]) return;
    lav_scores_add(scores, number, score);
    scores->counts[number] = score;
}

/* A column of the lake, by its number. */
typedef struct {
    const LavShardColumn *stored;
    uint32_t table, position; /* as a finder has them */
    uint32_t size;
} LavFoundColumn;

/* The uses of one word at a time. */
typedef struct {
    const LavFinder *finder;
    LavScores columns, tables; /* how many each has */
} LavUses;

LavUses lav_uses_new(const LavFinder *finder);
void lav_uses_clear(LavUses *uses);
/* These add to what was counted before. A use in a path is no column's. */
void lav_count_word(LavUses *uses, uint64_t stem, LavWordPlace place);
void lav_count_value(LavUses *uses, LavStr text, float amount);
void lav_count_list(LavUses *uses, const LavLakeShard *shard, uint32_t list, float amount);
/* The weight of a word that so many tables use: its inverse document frequency. */
double lav_rarity(const LavLake *lake, double tables);

LavFoundColumn lav_found_column(const LavFinder *finder, uint32_t column);

#endif
