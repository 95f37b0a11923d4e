/* What is known of the data. Facts only ever make a plan faster: without them it is still right. */
#ifndef LAV_REWRITE_FACTS_H
#define LAV_REWRITE_FACTS_H

#include "catalog/model.h"

/* Each flag is a promise, so zero knows nothing. */
typedef struct {
    bool complete; /* never NULL */
    bool regular;  /* every value is lav_native_is_regular() */
    bool small;    /* every value is an INTEGER within 32 bits, so no sum of them overflows */
    bool keyed;    /* a node column: never a blank node */
} LavColumnFacts;

typedef struct {
    uint64_t generation; /* differs whenever the rows do, and is never used again */
    uint64_t rows;
    bool flat; /* each record gave at most one row */
    const LavColumnFacts *columns;
} LavSnapshotFacts;

#endif
