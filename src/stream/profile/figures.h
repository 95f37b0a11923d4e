/* What an attribute's sketch says, in numbers and in words. Lack of memory marks the arena, and gives empty texts. */
#ifndef LAV_STREAM_PROFILE_FIGURES_H
#define LAV_STREAM_PROFILE_FIGURES_H

#include "profile/percent.h"
#include "stream/profile/field.h"

enum { LAV_TOP_VALUES = 10 };

/* Integers and decimals are one family. */
typedef enum { LAV_OF_NUMBERS, LAV_OF_BOOLEANS, LAV_OF_TIMES, LAV_OF_TEXTS, LAV_VALUE_FAMILIES } LavValueFamily;

uint64_t lav_field_values(const LavFieldSketch *field);
uint64_t lav_field_values_of(const LavFieldSketch *field, LavValueFamily family);
/* That of most of its values. */
LavValueFamily lav_field_family(const LavFieldSketch *field);
uint64_t lav_field_distinct(const LavFieldSketch *field);

/* Most of its values have several words. */
bool lav_field_is_prose(const LavFieldSketch *field);
/* Its numbers keep going one way, as serial numbers and running totals do. */
bool lav_field_is_counter(const LavFieldSketch *field);
/* Its numbers have been up and down their range several times, so that does not keep advancing. */
bool lav_field_goes_round(const LavFieldSketch *field);

/* Such as "integer", "list of text" or "decimal or text". */
const char *lav_field_type(LavArena *arena, const LavFieldSketch *field);
/* For people: its range, or its most frequent values. */
const char *lav_field_gist(LavArena *arena, const LavFieldSketch *field);

/* The greatest difference in the share of numbers below any one (Kolmogorov's distance), or at most 1/64 less. */
double lav_ranks_distance(const LavRanks *a, const LavRanks *b);

/* For people. */
const char *lav_rounded_text(LavArena *arena, double number);
const char *lav_short_text(LavArena *arena, LavStr text);

#endif
