/* What a column's type leaves open, such as whether a key is ever empty, is put to the server. Its answers are kept in
 * the cache's folder, and used again for as long as the table seems the same. */
#ifndef LAV_ENGINE_INPLACE_DOUBTS_H
#define LAV_ENGINE_INPLACE_DOUBTS_H

#include "engine/inplace/inplace.h"

typedef struct {
    const char *question; /* a condition; in a census, an aggregate */
    bool is_settled;
    uint64_t answer; /* 0 if no row meets it */
} LavDoubt;
typedef LAV_VEC(LavDoubt *) LavOpenDoubts;

typedef struct {
    LavArena *arena;
    LavBackend *backend;
    const LavServerTable *table;
    const char *root;
    uint64_t identity; /* of the database and its user, without a secret */
    int64_t max_age;
    bool asks_again;     /* whatever is remembered */
    uint64_t size_stamp; /* for a census: it differs when the number of rows does; 0 until they are counted */
    LAV_VEC(LavDoubt) all;
} LavDoubts;
typedef LAV_VEC(LavDoubts *) LavDoubtsList;

/* Whether some row meets the condition, which may be NULL. Until that is settled, it hopes that none does. */
bool lav_some_row(LavDoubts *doubts, const char *condition);
/* Likewise, the value of an aggregate over a table that needs a census. It hopes for 0. */
uint64_t lav_doubted_value(LavDoubts *doubts, const char *aggregate);
LavOpenDoubts lav_open_doubts(const LavDoubts *doubts);

/* For tables of one server that all need a census. */
LavStatus lav_doubts_settle_together(LavDoubtsList list, LavError **err);
/* `*were_right` unless a hope was wrong, and so is all that was built on it. */
LavStatus lav_doubts_settle(LavDoubts *doubts, bool *were_right, LavError **err);

#endif
