/* What an attribute's values are like, from a sample of the distinct ones that is chosen by their hashes. */
#ifndef LAV_ALIGN_SUMMARY_H
#define LAV_ALIGN_SUMMARY_H

#include "base/buf.h"
#include "base/map.h"
#include "sketch/least.h"

enum { LAV_SUMMARY_VALUES = 1024, LAV_SUMMARY_SHINGLES = 512, LAV_SUMMARY_PATTERNS = 128, LAV_SUMMARY_QUANTILES = 64 };

/* It has no pointers, so its bytes can be stored. */
typedef struct {
    uint64_t ceiling;                        /* every value with a hash up to this is in the sample */
    uint32_t count;                          /* of the values in the sample */
    uint32_t is_quantity;                    /* whether nearly all are numbers, or dates */
    float telling;                           /* how many of them another attribute would not have by chance */
    float letters;                           /* the share of their characters that are no digits */
    int16_t shingles[LAV_SUMMARY_SHINGLES];  /* how often each occurs, hashed into a vector of one length */
    uint16_t patterns[LAV_SUMMARY_PATTERNS]; /* the share of each, by its hash */
    double quantiles[LAV_SUMMARY_QUANTILES]; /* of a quantity */
    uint64_t values[];                       /* rising hashes, whose last byte says how telling the value is */
} LavSummary;

static inline size_t lav_summary_size(uint32_t count) {
    return sizeof(LavSummary) + count * sizeof(uint64_t);
}

/* The units of `shingles`, `patterns`, and a value's last byte. */
enum { LAV_SHINGLES_LENGTH = 1 << 14, LAV_ALL_PATTERNS = UINT16_MAX, LAV_MOST_TELLING = UINT8_MAX };

/* A summary in the making. Only summaries of one seed can be compared. */
typedef struct {
    uint64_t seed;
    LavLeast sample;
    LavMap seen;
} LavSummariser;

static inline LavSummariser lav_summariser(uint64_t seed) {
    return (LavSummariser){.seed = seed, .sample = lav_least(LAV_SUMMARY_VALUES)};
}

typedef struct {
    uint64_t hash; /* of the normalised text; 0 if nothing is left of that, which is no value */
    bool is_new;   /* to the sample */
} LavSighting;

/* Lack of memory marks the arena, which holds the sample. */
LavSighting lav_summariser_add(LavArena *arena, LavSummariser *summariser, LavBuf *scratch, LavStr text);
/* NULL, with the arena marked, if there is no memory. */
const LavSummary *lav_summariser_finish(LavArena *arena, LavSummariser *summariser);

#endif
