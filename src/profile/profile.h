/* What a table's attributes hold, found in one pass and in bounded memory. A profile is plain data in an arena. It
 * borrows nothing from its table, and never changes. */
#ifndef LAV_PROFILE_PROFILE_H
#define LAV_PROFILE_PROFILE_H

#include "sketch/minhash.h"
#include "table/table.h"

enum {
    LAV_PERCENTILES = 101,
    LAV_MOST_BINS = 16,
    LAV_MOST_FREQUENT = 32, /* values, or patterns */
    LAV_WIDEST_KEY = 4
};

/* A set of values or of shingles. */
typedef struct {
    uint64_t count;
    bool is_exact; /* or else its standard error is 0.8% */
    uint32_t signature[LAV_MINHASH_SIZE];
} LavSetProfile;

typedef struct {
    LavStr text;           /* a long one is cut, and ends with "…" */
    uint64_t count, slack; /* it occurs at least `count` times, and at most `slack` times more */
} LavFrequency;

/* The most frequent first. Where they are too many to count, those that don't stand out are left out. */
typedef LAV_VEC(LavFrequency) LavFrequencies;

/* Of the finite numbers; or of dates and times, in Unix seconds. What is undefined is NaN. */
typedef struct {
    uint64_t count;                             /* 0 for other types, and then the rest is unset */
    double mean, deviation, skewness, kurtosis; /* the deviation is a sample's, and the kurtosis the excess */
    double percentiles[LAV_PERCENTILES]; /* [0] is the least and [100] the greatest; others may lie between two */
    bool is_exact;                       /* the percentiles and the bins */
    size_t bin_count;
    uint64_t bins[LAV_MOST_BINS]; /* of equal width, from the least value to the greatest */
} LavDistribution;

/* Values are taken as their type reads them: among numbers 12.0 is 12, and in text it is not. */
typedef struct {
    const char *name;
    LavType type;         /* LAV_TYPE_NONE if nothing tells; LAV_TYPE_OTHER for a mix of IRIs and literals too */
    const char *datatype; /* NULL unless they are literals */
    uint64_t missing;     /* rows without a value */
    uint64_t count;       /* of values, with repeats; each member of a list is one */
    bool has_lists;
    LavSetProfile values;   /* its items are lav_hash(0, canonical text) */
    LavSetProfile shingles; /* of all the values, normalised */
    LavStr least, greatest; /* canonical; no text if there is none */
    LavDistribution distribution;
    uint64_t shortest, longest; /* as they are written, in characters */
    LavFrequencies frequent;
    LavFrequencies patterns; /* 9 for a digit, A for a capital, a for a run of other letters */
} LavAttributeProfile;

/* Attributes that are never missing and tell all rows apart, as no part of them does. */
typedef struct {
    size_t width;
    size_t attributes[LAV_WIDEST_KEY]; /* ascending */
    bool is_certain;                   /* or else only a sample of its values was checked */
} LavCandidateKey;
typedef LAV_VEC(LavCandidateKey) LavCandidateKeys;

typedef struct LavTableProfile {
    const char *name;
    uint64_t stamp; /* the table's lav_table_stamp(), when it was read */
    uint64_t rows;
    uint64_t seed; /* only signatures of one seed can be compared */
    LAV_VEC(LavAttributeProfile) attributes;
    LavCandidateKeys keys; /* the narrowest first */
    bool has_all_keys;     /* no other has LAV_WIDEST_KEY attributes or fewer */
} LavTableProfile;

LavStatus lav_profile_table(LavArena *arena, const LavTable *table, uint64_t seed, LavTableProfile *out,
                            LavError **err);

/* Appends it as bytes that are the same on every machine, with a version and a checksum. */
void lav_profile_encode(LavBuf *out, const LavTableProfile *profile);
/* Takes one from the front of `*rest`. False if it is damaged or of another version, or, with the arena marked, if
 * there is no memory. */
bool lav_profile_decode(LavArena *arena, LavStr *rest, LavTableProfile *out);

#endif
