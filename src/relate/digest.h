/* All that relating needs of a table: a portrait of each attribute, and a sample of the rows. */
#ifndef LAV_RELATE_DIGEST_H
#define LAV_RELATE_DIGEST_H

#include "align/reasons.h"
#include "table/table.h"

typedef struct {
    LavStr bytes;  /* to store; the rest borrows them */
    uint64_t hash; /* of those, and so of no file's name or age */
    LavTexts names;
    LavPortraits portraits;
    LavStr sample;
} LavDigest;

/* Only digests of one seed can be compared. */
typedef struct {
    size_t rows;
    uint64_t seed;
} LavSampling;

/* Reads the table once. */
LavStatus lav_digest_table(LavArena *arena, const LavTable *table, LavSampling sampling, LavDigest *out,
                           LavError **err);
/* From a copy of another's `bytes`. False if they are malformed or, with the arena marked, if there is no memory. */
bool lav_digest_decode(LavArena *arena, LavStr bytes, LavDigest *out);

/* Adds the attributes, and the rows of the sample, to an empty side. Only the attributes that are `wanted` get values,
 * or all if that is NULL. */
void lav_digest_fill_side(const LavDigest *digest, const bool *wanted, LavSide *side);

#endif
