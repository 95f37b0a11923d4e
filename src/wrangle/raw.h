/* A table's fields as they were read. */
#ifndef LAV_WRANGLE_RAW_H
#define LAV_WRANGLE_RAW_H

#include "wrangle/transducer.h"

typedef struct {
    LavSymbol name;
    LavSymbol *values; /* of each record; a missing one is empty */
} LavRawField;

typedef struct {
    LavSymbol name;
    LAV_VEC(LavRawField) fields;
    LAV_VEC(LavSymbol) ids;
} LavRawTable;

/* From field, record and cell, into the firing's arena. */
LavStatus lav_raw_table(const LavFiring *f, LavSymbol name, LavRawTable *out);
/* NULL if it has no such field. */
const LavSymbol *lav_raw_values(const LavRawTable *table, LavSymbol field);

/* A record without an identifier is called by the first hexadecimal digits of the MD5 of its fields, each with this
 * separator after it, which its wrapper can compute too. A key's expression sees the fields with composed accents. */
enum { LAV_RECORD_DIGITS = 16 };
#define LAV_FIELD_END "\x1F"
LavSymbol lav_raw_digest(const LavFiring *f, const LavRawTable *table, size_t record, bool composes);

/* Whether `name` is the field's with its table's before it, as customer_id is of id in customers. */
bool lav_is_qualified_name(const LavFiring *f, LavSymbol name, LavSymbol table, LavSymbol field);

/* Whether the record is still there, with what it had when the verdict was given. */
bool lav_verdict_stands(const LavFiring *f, const LavSymbol *verdict);

/* Boyer and Moore's vote: if more than half of the votes are for one value, that leads in the end. */
typedef struct {
    LavSymbol leader;
    size_t lead;
} LavMajority;

static inline void lav_vote_for(LavMajority *vote, LavSymbol value) {
    if (!vote->lead) vote->leader = value;
    vote->lead = vote->leader == value ? vote->lead + 1 : vote->lead - 1;
}

/* How many values are there, and how many different ones. */
typedef struct {
    size_t present, distinct;
} LavSpread;

LavSpread lav_spread_of(const LavFiring *f, const LavSymbol *values, size_t count, size_t stride);

/* A few repeats may be errors. */
static inline bool lav_is_nearly_unique(LavSpread spread) {
    enum { ONE_IN = 20 };
    return spread.present && (spread.present - spread.distinct) * ONE_IN <= spread.present;
}

#endif
