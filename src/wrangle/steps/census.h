/* How much it says that two records share a value. */
#ifndef LAV_WRANGLE_STEPS_CENSUS_H
#define LAV_WRANGLE_STEPS_CENSUS_H

#include "wrangle/pool.h"

typedef struct {
    const LavPool *pool;
    LavSymbol *folded; /* each cell, without case and punctuation */
    uint32_t *counts;  /* for each cell: how many records of its table have that in its column */
    double *varieties; /* for each table and column, in bits: how many different values it has */
    bool *is_unique;   /* likewise: whether nearly every record has a value of its own */
    bool *
        implies; /* for each table and two columns: whether the first nearly decides the second, as a postcode a city */
} LavPoolCensus;

LavStatus lav_pool_census(const LavPool *pool, LavPoolCensus *out);
/* In bits: how unlikely it is that a record of its table has the cell's value by chance. */
double lav_rarity_of(const LavPoolCensus *census, uint32_t record, size_t column);

/* The aligner gives a record's likeliest partner, which may be only its neighbour, and to merge two things loses one.
 * So a pair must also meet these conditions:
 *   1. What the records agree on is rare enough to single one out.
 *   2. They conflict in no more columns than they agree in. Two spellings or wordings of a value agree.
 *   3. No column that they conflict in tells things apart much better than those they agree in. Neighbours share a
 *      postcode, and differ in their price.
 *   4. Of the columns in which each record has a value of its own, they conflict in one at most, or agree in more.
 *      Namesakes differ in their phone and their email. */
bool lav_is_convincing(const LavPoolCensus *census, uint32_t a, uint32_t b);

/* In bits: by how much what they agree on, less what they conflict in, beats the odds that any record of the larger
 * table is the other's by chance. A column that another agreeing one implies adds nothing. */
double lav_pair_margin(const LavPoolCensus *census, uint32_t a, uint32_t b);

bool lav_records_conflict(const LavPoolCensus *census, uint32_t a, uint32_t b, size_t column);
/* Whether they have two different dates there, or two ids of one series. */
bool lav_are_other_occasions(const LavPoolCensus *census, uint32_t a, uint32_t b, size_t column);

#endif
