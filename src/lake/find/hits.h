/* What every search has: the lake, and the best that has been found in it. */
#ifndef LAV_LAKE_FIND_HITS_H
#define LAV_LAKE_FIND_HITS_H

#include "lake/lake.h"

/* Of equal scores, the earlier table's comes first, and then the earlier column's. */
typedef struct {
    double score;
    uint32_t table, column; /* the column is its position */
    const void *detail;     /* the search's own */
} LavHit;

/* Set the first three, and leave the rest zero. Lack of memory marks the arena. */
typedef struct {
    LavArena *arena;
    size_t most;          /* SIZE_MAX for all */
    double least;         /* score */
    LAV_VEC(LavHit) best; /* a heap, with the last of them on top, until it is sorted */
} LavHits;

static inline bool lav_hit_precedes(const LavHit *a, const LavHit *b) {
    if (a->score != b->score) return a->score > b->score;
    return a->table != b->table ? a->table < b->table : a->column < b->column;
}

/* Nothing that scores less can get in. */
static inline double lav_hits_floor(const LavHits *hits) {
    return hits->best.count < hits->most ? hits->least : hits->best.items[0].score;
}

static inline bool lav_hits_admit(const LavHits *hits, LavHit hit) {
    if (hit.table == LAV_NO_TABLE) return false;
    return hits->best.count < hits->most ? hit.score >= hits->least : lav_hit_precedes(&hit, hits->best.items);
}

/* Unless it is not admitted. */
void lav_hits_add(LavHits *hits, LavHit hit);
/* Another, with the same hits, in `arena`. */
LavHits lav_hits_copy(LavArena *arena, const LavHits *hits);
/* The best first. Nothing may be added after it. */
void lav_hits_sort(LavHits *hits);

typedef struct {
    LavArena *arena; /* for the search and its results */
    const LavLake *lake;
    uint32_t own; /* the table that is searched for, which is no result; or LAV_NO_TABLE */
    LavHits hits;
} LavFinder;

/* The lake's number for a shard's table; LAV_NO_TABLE if it can be no result. */
static inline uint32_t lav_findable(const LavFinder *finder, const LavLakeShard *shard, uint32_t table) {
    return shard->tables[table] == finder->own ? LAV_NO_TABLE : shard->tables[table];
}

/* Its table is as above. */
static inline LavHit lav_hit_of_set(const LavFinder *finder, const LavLakeShard *shard, uint32_t set, double score) {
    const LavShardSet *it = &shard->data.sets.items[set];
    return (LavHit){score, lav_findable(finder, shard, it->table),
                    it->column - shard->data.tables.items[it->table].first_column, NULL};
}

#endif
