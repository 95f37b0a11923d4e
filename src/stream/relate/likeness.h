/* How alike two attributes of different streams are, by their values. Names only settle what values can't. */
#ifndef LAV_STREAM_RELATE_LIKENESS_H
#define LAV_STREAM_RELATE_LIKENESS_H

#include "stream/profile/figures.h"

typedef struct {
    const char *name;
    const LavFieldSketch *field;
    LavValueFamily family;
    LavRanks ranks;
    double weight; /* about how many bits it tells of a record */
    bool is_id;    /* no two records seem to share a value */
} LavStreamTrait;

/* `field` has values, among so many `records`. Lack of memory marks the arena. */
LavStreamTrait lav_stream_trait(LavArena *arena, const char *name, const LavFieldSketch *field, uint64_t records);

typedef struct {
    double similarity;  /* from 0 to 1 */
    double containment; /* the share of the smaller set of values that the other has; 0 if they are no use as a key */
    double shared;      /* how many values that is */
} LavTraitLikeness;

LavTraitLikeness lav_trait_likeness(const LavStreamTrait *left, const LavStreamTrait *right);

#endif
