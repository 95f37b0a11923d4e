/* What a field holds, as far as the sample shows. */
#ifndef LAV_EVOLVE_WRAP_DESCRIBE_H
#define LAV_EVOLVE_WRAP_DESCRIBE_H

#include "evolve/wrap/dates.h"

typedef struct {
    LavType type;            /* the narrowest that reads all its values and loses nothing; none if it has no values */
    LavDateReadings formats; /* of dates that need any */
    bool is_unique;          /* every row has one value, and no two the same */
    LavStr example;
} LavFieldKind;

LavFieldKind lav_kind_of_field(LavArena *arena, const LavSample *sample, const LavSampledField *field);
/* Such as: a list of integers, in 12% of the records, such as "7". Never NULL. */
const char *lav_describe_field(LavArena *arena, const LavSample *sample, const LavSampledField *field);

#endif
