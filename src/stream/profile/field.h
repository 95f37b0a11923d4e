/* What is known of one attribute's values over some time. Its size is bounded, but for the logarithm of the count of
 * numbers. Lack of memory marks its arena. */
#ifndef LAV_STREAM_PROFILE_FIELD_H
#define LAV_STREAM_PROFILE_FIELD_H

#include "sketch/frequent.h"
#include "sketch/moments.h"
#include "sketch/quantiles.h"
#include "stream/profile/reading.h"
#include "stream/profile/value_set.h"

enum { LAV_FIELD_COUNTERS = 128, LAV_FIELD_QUANTILES = 256 };

typedef struct {
    LavArena *arena;
    uint64_t present;     /* records with a value */
    uint64_t last_record; /* the last of them, by its number, while they are being added */
    uint64_t kinds[LAV_READ_KINDS];
    uint64_t listed;  /* values that were in a list */
    uint64_t phrases; /* texts of several words */

    LavValueSet values;
    LavValueSet words;    /* of the texts, in lower case */
    LavFrequent frequent; /* of all but times */

    LavTime earliest, latest;

    double first, last;    /* of the numbers, as they came */
    uint64_t rises, falls; /* from one to the next */
    double travel;         /* the sum of those steps, up or down */
    LavMoments moments;    /* only the mean and the squares are stored */
    LavQuantiles numbers;
} LavFieldSketch;

/* NULL if there is no memory. */
LavFieldSketch *lav_field_sketch_new(LavArena *arena);
/* `record` numbers its record, from 1. */
void lav_field_sketch_add(LavFieldSketch *field, const LavReadValue *value, bool is_listed, uint64_t record);
/* `later` is of records that came after its own. */
void lav_field_sketch_merge(LavFieldSketch *field, const LavFieldSketch *later);
/* Codes `*field`, which may be NULL. What is read goes on exactly as what was written would have. */
void lav_field_sketch_code(LavCoder *coder, LavFieldSketch **field);

#endif
