/* What a column's type leaves open, such as whether a key is ever empty, is put to the server. Its answers are kept in
 * the cache's folder, and hold while the table's stamp does, or for the wrapper's lav:maxAge. */
#ifndef LAV_ENGINE_INPLACE_DOUBTS_H
#define LAV_ENGINE_INPLACE_DOUBTS_H

#include "engine/inplace/inplace.h"

typedef struct {
    const char *condition;
    bool is_settled, holds; /* of some row */
} LavDoubt;

typedef struct {
    LavArena *arena;
    LavBackend *backend;
    const LavServerTable *table;
    const char *root;
    uint64_t identity; /* of the database and its user, without a secret */
    int64_t max_age;
    bool asks_again; /* whatever is remembered */
    LAV_VEC(LavDoubt) all;
} LavDoubts;

/* Whether some row meets the condition, which may be NULL. Until that is settled, it hopes that none does. */
bool lav_some_row(LavDoubts *doubts, const char *condition);
/* `*were_right` unless a hope was wrong, and so is all that was built on it. */
LavStatus lav_doubts_settle(LavDoubts *doubts, bool *were_right, LavError **err);

#endif
