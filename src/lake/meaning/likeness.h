/* A way to find the values of a shard that are similar to a given one. */
#ifndef LAV_LAKE_MEANING_LIKENESS_H
#define LAV_LAKE_MEANING_LIKENESS_H

#include "base/buf.h"
#include "lake/lake.h"

typedef struct {
    uint32_t value;
    double similarity;
} LavLikeValue;
typedef LAV_VEC(LavLikeValue) LavLikeValues;

typedef struct {
    const LavLake *lake;
    const LavLakeShard *shard;
    double threshold;                     /* the least similarity; above 0 */
    const struct LavWordVectors *vectors; /* for the way that needs them */
    bool is_exhaustive;                   /* an index that may miss something is not used */
} LavLikenessTask;

typedef struct {
    /* Maps the shard's index for this, or makes it and tries to keep it. */
    LavStatus (*open)(LavArena *arena, const LavLikenessTask *task, const void **index, LavError **err);
    /* One thread's room for searching it. */
    void *(*begin)(LavArena *arena, const void *index);
    /* Valid until the next call. For both, lack of memory marks that arena. */
    LavLikeValues (*find)(void *search, LavStr text);
} LavLikeness;

#endif
