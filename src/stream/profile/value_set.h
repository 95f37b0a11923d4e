/* A set, known by its least hashes (Bar-Yossef et al., 2002). That is all of a small set. Of large ones it is a sample
 * that any two choose alike, so it tells their overlap as well as their sizes. Once it is settled, it depends neither
 * on the order of the items nor on how they were split and merged. Lack of memory marks the arena. */
#ifndef LAV_STREAM_PROFILE_VALUE_SET_H
#define LAV_STREAM_PROFILE_VALUE_SET_H

#include "sketch/hash_set.h"
#include "source/fetch/coder.h"

enum { LAV_VALUE_SET_SIZE = 1024 };

typedef struct {
    LavHashSet kept;
    uint64_t ceiling; /* every hash up to this is kept */
} LavValueSet;

#define LAV_NO_VALUES ((LavValueSet){.ceiling = UINT64_MAX})

void lav_value_set_add(LavArena *arena, LavValueSet *set, uint64_t hash);
/* These two leave it settled. */
void lav_value_set_merge(LavArena *arena, LavValueSet *set, const LavValueSet *other);
void lav_value_set_code(LavCoder *coder, LavValueSet *set);

static inline bool lav_value_set_is_whole(const LavValueSet *set) {
    return set->ceiling == UINT64_MAX;
}

/* An estimate has a standard error of 3%. */
double lav_value_set_size(const LavValueSet *set);

/* Counts in the sample that two sets have in common. */
typedef struct {
    size_t left, right, shared;
    double scale; /* how many items each of them stands for */
} LavSetOverlap;

LavSetOverlap lav_value_set_overlap(const LavValueSet *left, const LavValueSet *right);

#endif
