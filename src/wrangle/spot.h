/* A place in the result, as a user names it. */
#ifndef LAV_WRANGLE_SPOT_H
#define LAV_WRANGLE_SPOT_H

#include "wrangle/transducer.h"

typedef struct {
    LavSymbol table, record;
} LavRecordId;
typedef LAV_VEC(LavRecordId) LavRecordIds;

typedef struct {
    LavSymbol row;
    LavRecordIds members; /* at least one */
} LavResultRow;

typedef struct {
    LavSymbol column, value;
    LavRecordId origin;    /* of the value; without one, the first that could have given it */
    LavRecordIds records;  /* that could have given it, the origin among them */
    LavSymbol lacking_key; /* the column without whose value it can have none; usually empty */
    bool is_chosen;        /* there is a value, or feedback has said that there is none */
} LavResultCell;

/* By the name of any of its records. */
LavStatus lav_find_result_row(const LavFiring *f, const char *name, LavResultRow *out);
LavStatus lav_find_result_column(const LavFiring *f, const char *name, LavSymbol *out);
LavResultCell lav_result_cell(const LavFiring *f, const LavResultRow *row, LavSymbol column);

static inline bool lav_same_record(LavRecordId a, LavRecordId b) {
    return a.table == b.table && a.record == b.record;
}

/* Each gives the empty symbol for none. */
LavSymbol lav_field_for(const LavFiring *f, LavSymbol table, LavSymbol column);
/* From a relation such as `cell` or `clean`. */
LavSymbol lav_value_in(const LavFiring *f, const char *relation, LavRecordId id, LavSymbol name);

#endif
