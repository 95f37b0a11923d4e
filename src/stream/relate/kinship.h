/* What two streams have to do with each other in an interval. Lack of memory marks the arena. */
#ifndef LAV_STREAM_RELATE_KINSHIP_H
#define LAV_STREAM_RELATE_KINSHIP_H

#include "stream/profile/history.h"
#include "stream/relate/likeness.h"

typedef struct {
    const char *name;
    uint64_t records;
    LAV_VEC(LavStreamTrait) traits; /* without its times, which all streams have */
} LavStreamPortrait;

/* One for each stream; NULL if there is no memory. */
const LavStreamPortrait *lav_stream_portraits(LavArena *arena, const LavStreamHistory *history, LavInterval when);

typedef struct {
    const LavStreamPortrait *sides[2];
    const LavTraitLikeness *likeness; /* a row for each trait of the first */
} LavStreamPair;

/* Without `likeness` if there is no memory. */
LavStreamPair lav_stream_pair(LavArena *arena, const LavStreamPortrait *left, const LavStreamPortrait *right);

static inline LavTraitLikeness lav_stream_pair_at(const LavStreamPair *pair, size_t left, size_t right) {
    return pair->likeness[left * pair->sides[1]->traits.count + right];
}

typedef enum {
    LAV_KIN_SIMILAR,       /* they describe the same things in the same way */
    LAV_KIN_COMPLEMENTARY, /* they can be joined, and one has attributes that the other lacks */
    LAV_KIN_KINDS
} LavKinKind;

extern const char *const lav_kin_names[LAV_KIN_KINDS];

typedef struct {
    bool holds;
    double score;
    LavTexts on;      /* such as "host = node" */
    LavTexts adds[2]; /* of complementary streams */
} LavStreamKinship;

LavStreamKinship lav_stream_kinship(LavArena *arena, const LavStreamPair *pair, LavKinKind kind, double threshold);
/* Such as "host = target; deploys adds release, author". */
const char *lav_kinship_text(LavArena *arena, const LavStreamPair *pair, const LavStreamKinship *kinship);

#endif
